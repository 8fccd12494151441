# ./dev package builds this with rattler-build.
package:
  name: ingot
  version: 0.1.0

source:
  path: ..

build:
  # The programs name the prefix only in assertions' file names. Rewriting those at installation would also
  # destroy any string that the linker stored as their tail, such as ".hpp".
  prefix_detection:
    ignore_binary_files: true
  script:
    content:
      - >-
        cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2
        -DCMAKE_C_COMPILER="$BUILD_PREFIX/bin/clang" -DCMAKE_CXX_COMPILER="$BUILD_PREFIX/bin/clang++"
        -DCMAKE_PREFIX_PATH="$PREFIX"
        -DCMAKE_EXE_LINKER_FLAGS="-L$PREFIX/lib" -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
        -DINGOT_DEVELOP=OFF
      - cmake --build build --parallel "$CPU_COUNT"
      - cmake --install build

requirements:
  build:
    - clangxx 22.*
    - cmake >=3.25
    - ninja
    # The oldest libraries that a user's program may be linked with.
    - libstdcxx-devel_linux-64 12.*
    - libgcc-devel_linux-64 12.*
    - sysroot_linux-64 2.28.*
  host:
    - clangdev 22.*
    - llvmdev 22.*
    - xsimd 14.2.*
    - libboost-headers
    - fmt
    - cli11
    - nlohmann_json
    - fast_float
    - libutf8proc
    - zlib
    - libpng
    - libjpeg-turbo
    - indicators
    - llvm-openmp
    - mpich
  run:
    - __glibc >=2.28
    - libgcc
    - libstdcxx
    # The generator parses with this Clang's library and its headers.
    - ${{ pin_compatible('libclang-cpp22.1', upper_bound='x.x') }}
    - ${{ pin_compatible('clang-22', upper_bound='x.x') }}
    # A user's build finds these.
    - xsimd 14.2.*
    - libboost-headers
    - zlib
    - llvm-openmp
  # It is loaded only by a job that uses it.
  ignore_run_exports:
    from_package:
      - mpich

tests:
  - script:
      - ingot-gen --help
      - ingot-export --help

about:
  summary: Compiles a neural network, declared in C++, into code for that one network
  license: MIT AND BSD-3-Clause
  license_file: [LICENSE, runtime/image/imagenet_classes.LICENSE]

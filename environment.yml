name: ingot
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain. GCC 12's library, so that programs built by GCC 12 link against ours.
  - clangxx =22
  - clangdev =22
  - llvmdev =22
  - clang-tools =22
  - compiler-rt =22
  - lld =22
  - libstdcxx-devel_linux-64 =12
  - libgcc-devel_linux-64 =12
  - cmake >=3.25
  - ninja
  # Libraries
  - xsimd =14.2
  - libboost-headers
  - catch2 =3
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
  - gnuplot
  - eigen
  # Linters
  - shellcheck
  - ruff
  - mypy

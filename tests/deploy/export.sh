#!/usr/bin/env bash
# export.sh portable|aarch64|small: builds an exported folder with nothing but a compiler and xsimd, and uses it.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

mkdir "$scratch/headers"
ln -s "$XSIMD" "$scratch/headers/xsimd"

# build_export NAME COMPILER
build_export() {
  cp -r "$made/$1.export" "the export"
  CXX=$2 CXXFLAGS=-I$scratch/headers sh "the export/build.sh"
  check_no_leaks_under .
}

# build_program NAME C-COMPILER SOURCE
build_program() {
  "$2" -std=c99 -Wall -Wextra -Wpedantic -Werror -I"the export" -DHEADER="\"$1.h\"" -D"NAMED(x)=$1_##x" \
    "$here/exported/$3" "lib$1.a" -lm -o program
}

case $1 in
  portable)
    need gcc qemu-x86_64
    build_export portable "$GCC"
    build_program portable gcc check.c
    expect "right with" ./program <"$made/spread.expected"
    expect "right with sse2" as_sse2 ./program <"$made/spread.expected"
    expect "right with avx2" as_haswell ./program <"$made/spread.expected"
    expect "right from Python" "$PYTHON" "$here/exported/check.py" "$PWD/libportable.so" "$made/spread.expected"
    ;;
  aarch64)
    need aarch64-linux-gnu-g++ qemu-aarch64
    build_export neon aarch64-linux-gnu-g++
    build_program neon aarch64-linux-gnu-gcc check.c
    expect "right with neon" as_aarch64 ./program <"$made/spread.expected"
    ;;
  small)
    need gcc qemu-x86_64
    for compiler in "$OWN_CXX" "$GCC"; do
      rm -rf "the export"
      build_export controller "$compiler"
      bytes=$(size --totals controller.o controller.avx2.o | awk 'END { print $4 }')
      echo "$compiler: $bytes bytes beside the weights"
      ((bytes < 20000)) || fail "the code is too large"
      needs=$(nm --undefined-only --format=just-symbols controller.o controller.avx2.o |
        { grep -Ev '^(controller_.*|sqrt|mem(cpy|set|move)|__cpu_.*|_GLOBAL_OFFSET_TABLE_|__stack_chk_fail)$' || true; })
      [[ -z $needs ]] || fail "the export needs $needs"
    done
    build_program controller gcc controller.c
    expect "predicted" as_haswell ./program
    expect "cannot run the kernels of controller, which were built for avx2" as_sse2 ./program
    expect "output is nan" as_sse2 ./program
    ;;
esac

#!/usr/bin/env bash
# replay.sh record|clang|gcc|aarch64: the cases of tests/codegen, on other CPUs and from other compilers. The
# interpreter's answers are recorded once, as it cannot be built for them all and would crawl under emulation.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

cases=$made/recorded.cases
project=(-S "$here/replay" -B . -DNETWORKS="$BUILD/tests/codegen/networks.hpp" -DCMAKE_CXX_FLAGS=-O1)

case $1 in
  record) INGOT_CASES=$cases "$BUILD/tests/codegen/codegen_test" "[record]" ;;
  clang)
    need qemu-x86_64
    expect "with sse2." as_sse2 "$made/replay_cases" "$cases"
    expect "with avx2 sse2." as_haswell "$made/replay_cases" "$cases"
    ;;
  gcc)
    configure "${project[@]}" -G Ninja -DCMAKE_CXX_COMPILER="$GCC" -DCMAKE_PREFIX_PATH="$installed" \
      -DINGOT_ARCHS="avx512;avx2;sse2"
    cmake --build . --parallel 2
    check_no_leaks_under .
    ./replay "$cases"
    need qemu-x86_64
    expect "with sse2." as_sse2 ./replay "$cases"
    ;;
  aarch64)
    need aarch64-linux-gnu-g++ qemu-aarch64
    configure_for_aarch64 "${project[@]}" -DINGOT_ARCHS=neon
    cmake --build . --parallel 2
    expect "with neon." as_aarch64 ./replay "$cases"
    ;;
esac

#!/usr/bin/env bash
# Compiles weights into a program for aarch64, with the generator of an Ingot that was built for this machine.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

need aarch64-linux-gnu-g++ qemu-aarch64
configure_for_aarch64 -S "$here/cross" -B . -DWEIGHTS="$made/spread.safetensors" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
cmake --build .
expect "right with neon" as_aarch64 ./board <"$made/spread.expected"

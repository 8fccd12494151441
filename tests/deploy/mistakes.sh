#!/usr/bin/env bash
# Each mistake in a call of Ingot's CMake functions is refused, with its cause.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

try() {
  configure -S "$here/mistakes" -B . -G Ninja -DCMAKE_CXX_COMPILER="$OWN_CXX" -DCMAKE_PREFIX_PATH="$installed" \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DMISTAKE="${1//HEADER/\"\$\{header\}\"}" && cmake --build . --target app
}
weights_of() { echo "WEIGHTS \"$made/$1.safetensors\""; }

expect_refusal "does not understand: infer" try "ingot_add_kernels(app HEADER KERNELS infer)"
expect_refusal "cannot build for ARCHS avx2 neon" try "ingot_add_kernels(app HEADER ARCHS avx2 neon)"
expect_refusal "give two headers different names" try "ingot_add_kernels(app HEADER)
ingot_add_kernels(app other/models.hpp)"
expect_refusal "needs MODEL" try "ingot_add_tool(tool HEADER)"
expect_refusal "must be an identifier" try "ingot_export(my-model HEADER $(weights_of echo))"
expect_refusal "no model called spred; it has controller spread" try "ingot_add_kernels(app HEADER MODEL spred)"
expect_refusal "say which MODEL" try "ingot_add_kernels(app HEADER $(weights_of echo))"
expect_refusal "does not fit spread" try "ingot_add_kernels(app HEADER MODEL spread $(weights_of echo))"
expect_refusal "need calibrated weights" try "ingot_add_kernels(app HEADER MODEL echo $(weights_of echo) INTERVALS)"
expect_refusal "predicts classes" try "ingot_add_kernels(app HEADER MODEL digits $(weights_of digits) INTERVALS)"

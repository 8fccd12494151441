#!/usr/bin/env bash
# Builds the conda package and installs it in a new environment, for the tests that use it.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

"$source_folder/dev" package "$scratch/channel"
rm -rf "$packaged"
"$source_folder/dev" conda create --yes --quiet --prefix "$packaged" --override-channels \
  --channel "$scratch/channel" --channel conda-forge ingot clangxx=22 sysroot_linux-64=2.28
if grep -rIlF "$scratch" "$packaged/lib/cmake/ingot"; then fail "these files name the folder that it was built in"; fi

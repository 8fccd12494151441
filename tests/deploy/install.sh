#!/usr/bin/env bash
# Installs Ingot and moves the tree, for the tests that use it.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

rm -rf "$installed"
cmake --install "$BUILD" --prefix "$PWD/first place" >/dev/null
mv "first place" "$installed"

for folder in "$source_folder"/{codegen/kernels,dsl,export,runtime,table}/include; do
  while read -r header; do
    [[ -e $installed/include/$header || $header == ingot/mpi.hpp ]] || fail "$header is not installed"
  done < <(find "$folder" -type f -printf '%P\n')
done
if grep -rIlF -e "$source_folder" -e "first place" "$installed"; then fail "these files name a folder that may go"; fi

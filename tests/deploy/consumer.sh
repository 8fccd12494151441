#!/usr/bin/env bash
# consumer.sh moved|fetched|packaged clang|gcc GENERATOR TYPE: uses Ingot from the project in consumer/.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

way=$1 compiler=$OWN_CXX
[[ $2 == clang ]] || compiler=$GCC
case $way in
  moved) found_by=(-DCMAKE_PREFIX_PATH="$installed") ;;
  packaged)
    found_by=(-DCMAKE_PREFIX_PATH="$packaged")
    [[ $2 == gcc ]] || compiler=$packaged/bin/clang++
    ;;
  fetched)
    # The tree as it is now, committed or not.
    git init --quiet --initial-branch main "$scratch/ingot"
    git -C "$source_folder" --git-dir "$scratch/ingot/.git" add .
    git -C "$scratch/ingot" -c user.name=test -c user.email=test@localhost commit --quiet --message Snapshot
    found_by=(-DINGOT_REPOSITORY="file://$scratch/ingot" -DCMAKE_PREFIX_PATH="${CMAKE_PREFIX_PATH:-}")
    ;;
esac
need "$compiler" make qemu-x86_64
# GNU ld would pass on a note in the environment's start-up code, which bars CPUs before SSE4.2.
[[ $compiler != "$OWN_CXX" ]] || found_by+=(-DCMAKE_LINKER_TYPE=LLD)

cp -r "$here/consumer" project
configure -S project -B "the build" -G "$3" -DCMAKE_BUILD_TYPE="$4" -DCMAKE_CXX_COMPILER="$compiler" \
  -DCMAKE_CXX_FLAGS="-ffast-math -Wall -Wextra -Werror -DOUTPUTS=1" -DINGOT_ARCHS=avx2 "${found_by[@]}"
cd "the build" || exit
build() { cmake --build . --parallel 2 "$@"; }
build

expect "line: 16 wide, f(3) = 7" ./app line.safetensors
expect "gate: 1.1765" ./app
expect "NaN passes" ./app
expect "compiled in: f(3) = 7" as_haswell ./deployed
printf 'x\n3\n' >rows.csv
expect "dense<16>" as_haswell ./tool summary
as_haswell ./tool predict rows.csv --weights line.safetensors --out results.csv
awk -F, 'NR == 2 { exit !($NF > 6.9 && $NF < 7.1) }' results.csv || fail "the tool predicts $(cat results.csv)"
check_no_leaks_under .
# conda-forge builds its libraries, OpenMP among them, for SSE3.
expect "f(3) = 7 with sse2" qemu-x86_64 -cpu qemu64 ./app
expect_refusal "this CPU cannot run the model's kernels, which were built for avx2" as_sse2 ./tool summary
expect_refusal "this CPU cannot run the kernels of plant::line, which were built for avx2" as_sse2 ./deployed

# Touching nothing rebuilds nothing.
touch before
build
rebuilt=$(find . -newer before \( -name '*.o' -o -name '*.stamp' -o -name '*.safetensors' -o -name app \))
[[ -z $rebuilt ]] || fail "built again: $rebuilt"

# Editing a comment compiles no kernels; editing a function or a model does, and only its own.
kernels_since() { find . -newer before -name '*.kernels*.o' -printf '%f\n' | cut -d . -f 1 | sort -u | xargs; }
echo "// A remark." >>../project/functions/gain.hpp
build --target app
[[ -z $(kernels_since) ]] || fail "a comment compiled the kernels of $(kernels_since)"
sed -i 's/2 \*/3 */' ../project/functions/gain.hpp
build --target app
expect "gate: 1.7648" ./app
sed -i 's/ | nn::activation<gain>/& | nn::square/' ../project/models/gate.hpp
build --target app
expect "gate: 3.1144" ./app
[[ $(kernels_since) == gate ]] || fail "editing the gate compiled the kernels of $(kernels_since)"

expect_refusal "plant::line is not the model that ingot-gen saw" build --target mismatched
expect_refusal "call ingot_add_kernels" build --target forgetful
expect_refusal "call ingot_add_kernels" build --target hopeful

if [[ $way == fetched ]]; then
  [[ ! -e _deps/ingot-build/tests && ! -e _deps/ingot-build/examples ]] || fail "Ingot's tests were configured"
  # As when cross-compiling: the runtime is built here, and the generator is one that is already installed.
  rm _deps/ingot-build/codegen/ingot-gen
  cmake -DINGOT_HOST_PREFIX="$installed" .
  build --target app
  expect "gate: 3.1144" ./app
  [[ ! -e _deps/ingot-build/codegen/ingot-gen ]] || fail "the generator was built although the host has one"
fi

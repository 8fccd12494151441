# shellcheck shell=bash
# What the scripts of this folder share. CTest gives them BUILD (Ingot's build folder), OWN_CXX (its compiler),
# GCC, PYTHON and XSIMD (the folder of its headers).
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
source_folder=$(realpath "$here/../..")
made=$BUILD/tests/deploy
installed="$made/moved tree"
packaged=$made/packaged
export source_folder installed packaged

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/with spaces"
cd "$scratch/with spaces" || exit

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Skips the test unless these programs are installed. In CI they must be.
need() {
  local program
  for program; do
    command -v "$program" >/dev/null && continue
    [[ -z ${CI:-} ]] || fail "$program is not installed"
    echo "$program is not installed"
    exit 77
  done
}

# expect TEXT COMMAND...: the command succeeds and prints TEXT.
expect() {
  local printed
  printed=$("${@:2}" 2>&1) || fail "${*:2} failed: $printed"
  [[ $printed == *"$1"* ]] || fail "${*:2} did not print '$1', but: $printed"
}

# expect_refusal TEXT COMMAND...: the command fails and prints TEXT, perhaps over several lines.
expect_refusal() {
  local printed
  if printed=$("${@:2}" 2>&1); then fail "${*:2} succeeded: $printed"; fi
  [[ $(tr -s ' \n' ' ' <<<"$printed") == *"$1"* ]] || fail "${*:2} did not say '$1', but: $printed"
}

# The linker keeps one of all the weak functions of a name. So each in an instruction set's objects must be in
# that set's namespace, or a CPU without it may be handed that code.
check_no_leaks() {
  local object arch leaks
  (($# > 0)) || fail "there are no objects to check"
  for object; do
    [[ $object =~ \.(avx512|avx2|sse2|neon)\.[a-z.]*o$ ]] || fail "$object has no instruction set"
    arch=${BASH_REMATCH[1]}
    leaks=$(nm --defined-only "$object" | awk '$2 == "W" { print $3 }' |
      { grep -Ev "^_ZZ?NK?5ingot7kernels${#arch}$arch" || true; })
    [[ -z $leaks ]] || fail "$object has weak functions outside its namespace: $(c++filt <<<"$leaks")"
  done
}

check_no_leaks_under() {
  local objects
  mapfile -t objects < <(find "$1" -regextype egrep -regex '.*\.(avx512|avx2|sse2|neon)\.[a-z.]*o')
  check_no_leaks "${objects[@]}"
}

as_sse2() { qemu-x86_64 -cpu qemu64,-pni "$@"; }
as_haswell() { qemu-x86_64 -cpu Haswell,check=off "$@"; }
as_aarch64() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$@"; }

# Configures as a user would, who has none of ./dev's variables.
configure() { env -u CC -u CXX -u CMAKE_PREFIX_PATH -u CMAKE_CXX_COMPILER_LAUNCHER cmake --log-level=WARNING "$@"; }

configure_for_aarch64() {
  configure -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_FIND_ROOT_PATH=/usr/aarch64-linux-gnu \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -Dingot_DIR="$installed/lib/cmake/ingot" "$@"
}

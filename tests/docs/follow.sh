#!/usr/bin/env bash
# follow.sh PAGE BLOCKS BUILD: takes the steps that CMakeLists.txt drew from a page, in an empty folder.
# The page's commands run in this shell, so the names here keep clear of theirs.
set -euo pipefail

readonly docs_page=$1 docs_blocks=$2
INGOT_SOURCE=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export INGOT_SOURCE INGOT_BUILD=$3
docs_scratch=$(mktemp -d)
docs_line=0

finish() {
  local status=$?
  if ((status != 0)); then
    cat "$docs_scratch/output"
    echo "$docs_page:$docs_line: this step failed"
  fi >&3
  rm -rf "$docs_scratch"
}

fail() {
  echo "$*" >>"$docs_scratch/output"
  exit 1
}

step() {
  docs_line=$1
  "${@:2}"
}

write_file() { tail -n +2 "$docs_blocks/$docs_line" >"$1"; }
run_program() { "$docs_blocks/$1" >"$docs_scratch/output" 2>&1; }
refuse_block() { fail "nothing tests this kind of block: see tests/docs/README.md"; }

run_commands() {
  # shellcheck source=/dev/null
  source "$docs_blocks/$docs_line" >"$docs_scratch/output" 2>&1
}

check_excerpt() {
  local whole part
  whole=$(tr -d '[:space:]' <"$INGOT_SOURCE/$1")
  part=$(sed -E '1{/^(\/\/|#) [A-Za-z0-9_]+\.[a-z]+$/d}' "$docs_blocks/$docs_line" | tr -d '[:space:]')
  [[ $whole == *"$part"* ]] || fail "$1 does not hold this text"
}

without_numbers() { sed -E 's/[-+]?[0-9][0-9.,]*(e[-+]?[0-9]+)?/0/g; s/[[:space:]]+//g' "$1"; }

check_output() {
  local printed line
  printed=$(without_numbers "$docs_scratch/output")
  while read -r line; do
    [[ $line == ... || $printed == *"$line"* ]] || fail "the step before printed nothing like: $line"
  done < <(without_numbers "$docs_blocks/$docs_line")
}

# The anchors that GitHub gives to a page's headings.
anchors() { sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}' "$1"; }

check_links() {
  local link file
  : >"$docs_scratch/output"
  while read -r link; do
    file=$(dirname "$docs_page")/${link%%#*}
    [[ $link != \#* ]] || file=$docs_page
    [[ -e $file ]] || fail "the link $link leads nowhere"
    [[ $link != *#* ]] || grep -qxF "${link#*#}" <(anchors "$file") || fail "no heading matches $link"
  done < <(sed -E 's/\x60[^\x60]*\x60//g' "$docs_blocks/prose" | grep -oP '\]\(\K(?!https?:)[^)]+')
}

exec 3>&2 </dev/null
trap finish EXIT
touch "$docs_scratch/output"
export HOME=$docs_scratch/home PATH=$docs_blocks/bin:$docs_blocks/../bin:$PATH
mkdir "$HOME"
cd "$HOME"
cp "$INGOT_SOURCE"/examples/{penguins/penguins.csv,resnet/chelsea.png} .
ln -s "$INGOT_SOURCE/tests/docs/dev.sh" dev

# shellcheck source=/dev/null
source "$docs_blocks/steps"
step 1 check_links

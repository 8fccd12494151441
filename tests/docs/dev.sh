#!/usr/bin/env bash
# Stands in for ./dev in the manual's tests, which run inside its environment with everything built.
set -euo pipefail

real=$INGOT_SOURCE/dev
case $1 in
  install) cmake --install "$INGOT_BUILD" --prefix "$2" ;;
  exec) "${@:2}" ;;
  run) [[ ${2:--} == -* ]] || grep -qxF "$2" <("$real" run --list) ;;
  *) [[ $1 == help ]] || grep -q "^  $1 " <("$real" help) ;;
esac

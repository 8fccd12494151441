#!/usr/bin/env bash
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"

check_no_leaks_under "$BUILD"

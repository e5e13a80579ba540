#!/usr/bin/env bash
# Installs what is missing, builds, solves the samples in data/, and verifies the contest there.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

install_packages "${BUILD_PACKAGES[@]}"
echo "Building build/dokubatch"
make -s -j"$(nproc)"

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show build/dokubatch solve data/samples -o build/samples.csv --stats build/samples.json
show head -n 6 build/samples.csv
show tail -n 1 build/samples.csv
show grep -E '^  "(files|cases|wall_seconds|cases_per_second|peak_rss_kib)"' build/samples.json
# Some containers can confine no program. Those of this contest are the project's own.
trust=()
if [[ $(build/dokubatch verify -q data/contest/stretch -o /dev/null 2>&1) == *--no-sandbox* ]]; then trust=(--no-sandbox); fi
show build/dokubatch verify data/contest "${trust[@]}" -o build/contest.csv --html build/contest.html
printf '\nNext: open build/contest.html, or try build/dokubatch --help\n'

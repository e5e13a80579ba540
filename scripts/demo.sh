#!/usr/bin/env bash
# Installs what is missing, builds, and solves the samples in data/.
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
show cat build/samples.json
printf '\nNext: build/dokubatch --help\n'

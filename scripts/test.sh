#!/usr/bin/env bash
# Installs what is missing, builds, and runs the unit and end-to-end tests.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
make -s -j"$(nproc)" test

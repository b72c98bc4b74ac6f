#!/usr/bin/env bash
# Installs the build into a scratch prefix, and builds the tutorial against it as a user would.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/prefix"
cmake -S "$(dirname "$0")" -B "$scratch/build" -G Ninja -DCMAKE_CXX_COMPILER="$2" -DCMAKE_PREFIX_PATH="$scratch/prefix" \
  -DTUTORIAL="$1/tests/tutorial.cpp"
cmake --build "$scratch/build"
"$scratch/build/tutorial"

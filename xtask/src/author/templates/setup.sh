#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends build-essential ca-certificates curl libegl1 libegl-mesa0 libgl1-mesa-dri

export PATH="$HOME/.cargo/bin:$PATH"
if ! command -v rustup >/dev/null; then
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
fi
# The dev profile is the one that the kit tunes, and it builds in far less time and memory.
cargo install --locked --debug --path course/xtask --root .
rm -rf course/target
bin/xtask doctor

#!/bin/sh
# Gradescope runs this once, to make the image. It installs the tools and builds all but the answers.
set -eu
cd "$(dirname -- "$0")"

if ! command -v g++ >/dev/null || ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends g++ python3-pip
fi
CMAKE_BUILD_PARALLEL_LEVEL=1 sh course/course grade --dry-run --chapters '@chapters@' \
    --weights weights.txt

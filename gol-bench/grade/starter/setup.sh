#!/bin/sh
# Gradescope runs this once, to prepare its image. The autograder is this folder and gol-bench:
#
#   zip -j autograder.zip FOLDER/* "$(command -v gol-bench)"
set -eu
source=${AUTOGRADER:-/autograder}/source

if ! command -v g++ >/dev/null; then
    apt-get update
    apt-get install -y g++
fi

if ! { chmod +x "$source/gol-bench" && "$source/gol-bench" --version; }; then
    echo "The zip needs a gol-bench that runs here. Build one on this image's Linux, or older." >&2
    exit 1
fi

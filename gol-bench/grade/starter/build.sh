#!/bin/sh
# Builds ./life from harness.cpp and a student's class GameOfLife.
#
#   sh build.sh FILE
#
# FILE is the header or the source file. The other of the two is found beside it, if there is one.
set -eu
folder=$(dirname "$1")

# Prints STEM.ENDING, for the first of the endings with which there is such a file.
existing() {
    stem=$1
    shift
    for ending; do
        if [ -f "$stem.$ending" ]; then
            printf '%s\n' "$stem.$ending"
            return
        fi
    done
}

# Prints the names that these files include in quotes.
included_by() {
    sed -n 's/^[[:space:]]*#[[:space:]]*include[[:space:]]*"\([^"]*\)".*/\1/p' "$@" | sort -u
}

header=$(existing "${1%.*}" h hpp)
source=$(existing "${1%.*}" cc cpp cxx)
solution=${source:-${header:-$1}}
header=${header:-$solution}
names=$(included_by "$header" "$solution")

# As a rule the source file includes the header, but some headers end by including it.
if included_by "$header" | grep -qxF "$(basename "$solution")"; then
    solution=$header
fi

# A class of the student's own, such as a barrier, may have a source file too.
set --
while IFS= read -r name; do
    helper=$(existing "$folder/${name%.*}" cc cpp cxx)
    if [ -n "$helper" ] && ! grep -q SimulateLife "$helper" &&
        ! printf '%s\n' "$names" | grep -qxF "$(basename "$helper")"; then
        set -- "$@" "$helper"
    fi
done <<NAMES
$names
NAMES

# Apple's compiler has no OpenMP.
openmp=-fopenmp
g++ -fopenmp -E -x c /dev/null >/dev/null 2>&1 || openmp=
if [ -z "$openmp" ] && grep -rqE 'pragma +omp|omp\.h' "$folder"; then
    echo "it uses OpenMP, which this machine's compiler lacks"
    exit 127
fi

# C++20 has std::barrier, but takes some words that older code uses as names.
compile() {
    g++ -O2 -pthread $openmp -w -DSOLUTION="\"$solution\"" harness.cpp "$@" -o life
}
compile -std=gnu++20 "$@" || compile -std=gnu++14 "$@" 2>/dev/null

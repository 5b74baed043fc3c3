#!/bin/sh
# Builds ./life from a student's whole program.
#
#   sh build.sh FILE
#
# FILE is a Makefile, a go.mod, or the C or C++ file that has `main`.
# The exit code 127 says that the build needs the teacher's help.
set -eu
folder=$(dirname "$1")

# What the program may be called, the best first, where a Makefile builds several.
names='gol life life-nonblocking main main.x'

with_make() {
    # Whatever is newer than this afterwards was built here, and not handed in.
    find . -type f -exec touch -t 200001010000 {} +
    if ! make -B -C "$folder" -f "$(basename "$1")" >make.log 2>&1; then
        if grep -q 'Error 127$' make.log; then
            grep -E 'not found|No such file' make.log || true
            exit 127
        fi
        cat make.log
        exit 1
    fi
    find submission -type f -perm -u+x -newer build.sh >programs
    for name in $names; do
        if program=$(grep -m 1 "/$name\$" programs); then
            cp "$program" life
            return
        fi
    done
    if [ "$(wc -l <programs)" -ne 1 ]; then
        built=$(paste -s -d , programs)
        echo "make built [$built], and build.sh cannot choose: it knows the names $names"
        exit 127
    fi
    cp "$(cat programs)" life
}

with_go() {
    built=$PWD
    (cd "$folder" && GOCACHE=$built/cache go build -o "$built/program" .)
    # Each year has its own flag to hide the window.
    flag=$(grep -ohE '"(noVis|headless)"' "$folder/main.go" | head -n 1 | tr -d '"')
    printf '#!/bin/sh\nexec "$(dirname "$0")/program" %s "$@"\n' "${flag:+-$flag}" >life
    chmod +x life
}

# Compiles FILE with the files of its kind, in its folder and below, that have no `main`.
with_a_compiler() {
    ending=${1##*.}
    find "$folder" -type f -name "*.$ending" >sources
    while IFS= read -r source; do
        grep -qE '(^|[^[:alnum:]_])main[[:space:]]*\(' "$source" || set -- "$@" "$source"
    done <sources

    compiler=g++
    [ "$ending" != c ] || compiler=gcc
    if grep -qE 'include.*mpi\.h' "$@"; then
        compiler=mpicxx
        [ "$ending" != c ] || compiler=mpicc
    fi
    # Apple's compiler has no OpenMP.
    openmp=-fopenmp
    "$compiler" -fopenmp -E -x c /dev/null >/dev/null 2>&1 || openmp=
    if [ -z "$openmp" ] && grep -rqE 'pragma +omp|omp\.h' "$folder"; then
        echo "it uses OpenMP, which this machine's compiler lacks"
        exit 127
    fi
    "$compiler" -O2 -w -pthread $openmp -I"$folder" -I"$folder/include" "$@" -o life -lm
}

case $1 in
*/[Mm]akefile) with_make "$1" ;;
*/go.mod) with_go ;;
*) with_a_compiler "$1" ;;
esac

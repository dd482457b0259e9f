#!/bin/sh
# packages: g++ clang valgrind cmake
# The harness under other compilers and tools: nothing large is copied, Valgrind can watch a case,
# `ab` counts instructions, and an installed kit controls layout and shows no private header.
set -eu
BUILD=${BUILD:-build}
make -s -f grader/build.mk BUILD="$BUILD" all
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
data=tests/harness/data
quick='--processes 1 --samples 3 --warmup-ms 0 --warmup-cap-ms 0'

build() {
    $1 -O2 -I. "$data/$2" "$BUILD/libbenchlings.a" -lcjson -lm -o "$work/program"
}

for compiler in 'g++ -std=c++11' 'clang++ -std=c++20'; do
    build "$compiler" opaques.cc
    (ulimit -s 2048 && "$work/program" $quick >/dev/null)
done
for source in sinks.c large_opaque.c; do
    build clang $source
    (ulimit -s 2048 && "$work/program" $quick >/dev/null)
done
clang -I. -DLARGE_RESULT -fsyntax-only $data/large_opaque.c 2>&1 | grep -q 'store a large result'

build cc version.c
valgrind -q --error-exitcode=9 "$work/program" $quick | grep -q 'follows only with'
valgrind -q --error-exitcode=9 --trace-children=yes "$work/program" --filter steady $quick >/dev/null
valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file="$work/counts" --log-file=/dev/null \
    "$work/program" --filter steady --iterations 1000000 >/dev/null
test "$(sed -n 's/^summary: //p' "$work/counts")" -gt 10000000

# One more step in twenty is 5% more instructions, wherever the code lies and whatever a pause holds.
for steps in 1000 1050; do
    build "cc -DSTEPS=$steps" counted.c
    mv "$work/program" "$work/$steps"
done
"$BUILD/benchlings" ab "$work/1000" "$work/1050" --instructions --processes 1 >"$work/report"
test "$(grep -c 'slower than old  *0\.95' "$work/report")" = 2
grep -q 'forks/loop.*it starts other processes' "$work/report"
"$BUILD/benchlings" ab --commands 'seq 200000' 'seq 100000' --ignore-answers --instructions \
    --processes 1 | grep -q 'faster than old  *[12]\.'

PREFIX=$work/prefix sh grader/commands/instructor/install/install.sh install "$BUILD" >/dev/null
flags=$(PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig pkg-config --cflags benchlings)
finds() {
    echo "#include <$1>" | (cd "$work" && cc $flags -fsyntax-only -x c - 2>/dev/null)
}
for header in benchlings.h "$work"/prefix/include/benchlings/harness/*/*.h; do
    finds "${header#"$work"/prefix/include/benchlings/}"
done
for header in options.h summary.h harness/running/options.h; do
    if finds $header; then exit 1; fi
done

# Each documented way to build gives a program that knows its code to be aligned.
is_aligned() {
    "$1" $quick --filter strtoul --json "$work/out.json" >/dev/null
    grep -q '"aligned":.true' "$work/out.json"
}
export PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig"
mkdir "$work/project"
cp harness/examples/first.c "$work/project/bench.c"
echo 'int parse(void) { return 1; }' >"$work/project/parser.c"
sed -n '/^```cmake/,/^```$/p' book/manual_harness.md | grep -v '^```' >"$work/project/CMakeLists.txt"
for compiler in gcc clang; do
    for package in benchlings benchlings-$compiler; do
        $compiler -O2 -Werror harness/examples/first.c $(pkg-config --cflags --libs $package) -o "$work/program"
        is_aligned "$work/program"
    done
    CC=$compiler cmake -S "$work/project" -B "$work/$compiler" -DCMAKE_PREFIX_PATH="$work/prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
    cmake --build "$work/$compiler" >/dev/null
    is_aligned "$work/$compiler/bench"
    test "$(grep -c falign-loops=64 "$work/$compiler/compile_commands.json")" = 2
done
echo 'ok   harness_tools'

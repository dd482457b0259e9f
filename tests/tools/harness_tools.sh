#!/bin/sh
# packages: g++ clang valgrind
# The harness under other compilers and tools: nothing large is copied, Valgrind can watch a case,
# and an installed kit shows no private header.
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
echo 'ok   harness_tools'

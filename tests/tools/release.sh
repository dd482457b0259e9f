#!/bin/sh
# packages: clangd groff-base
# The source tarball holds every tracked file. A handout builds, grades and installs, and what it
# installed works once the source is gone. Run from the kit's root.
set -eu
kit=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CFLAGS=-O0 # it builds sooner
unset MAKEFLAGS

"$kit/build/benchlings" package source --out "$work/source.tar"
tar -tf "$work/source.tar" | cut -d / -f 2- >"$work/packed"
if git ls-files | grep -vxF -f "$work/packed"; then
    echo "The source tarball lacks the files above." >&2
    exit 1
fi

"$kit/build/benchlings" package handout --out "$work/handout.tar"
tar -tf "$work/handout.tar" | cut -d / -f 2- >"$work/packed"
if git ls-files book exercises grader harness ':!*/example/*' ':!*/submissions*' ':!*/mutants.txt' |
    grep -vxF -f "$work/packed"; then
    echo "The handout lacks the files above. If students need them, add them to its list." >&2
    exit 1
fi

mkdir "$work/with space"
cd "$work/with space"
"$kit/build/benchlings" package handout --ex 24
tar -xf benchlings-handout.tar.gz
make -C benchlings check EX=24 FILE="$(echo "$kit"/solutions/24_*/ex24.c)" | grep 100/100
make -C benchlings install PREFIX="$PWD/pre fix"
rm -r benchlings

PATH="$PWD/pre fix/bin:$PATH"
test -z "$(groff -man -ww -z "pre fix/share/man/man1/benchlings.1" 2>&1)"
benchlings init "my work"
cd "my work"
make check EX=24 2>/dev/null | grep ' 0/100'
for file in exercises/24_*/ex24.[ch]; do
    clangd --check="$file" --tweaks= --log=error
done

#!/bin/sh
# packages: parallel zip
# Spreads a zipped class over GNU parallel as the manual says, and compares with one whole run.
set -eu
benchlings=$PWD/build/benchlings
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$benchlings" sample-class class --students 9
(cd class/submissions && zip -q ../../class.zip ./*)
HOME=$work parallel --will-cite -q "$benchlings" grade class.zip --ex 24 --gradebook class/export.csv \
    --jobs 1 --shard {}/4 --out part{} ::: 1 2 3 4 >log
"$benchlings" merge part1 part2 part3 part4 --out merged --gradebook class/export.csv >log
"$benchlings" grade class.zip --ex 24 --out whole --gradebook class/export.csv >log
diff -r -x state whole merged
grep -q 'has 9 grades' log
echo 'ok   parallel_shards'

#!/bin/sh
# packages: g++ clang libbenchmark-dev hyperfine
# The public header works as C++ and under clang, and `compare` reads what the installed versions
# of Google Benchmark and hyperfine write.
set -eu
BUILD=${BUILD:-build}
make -s -f grader/build.mk BUILD="$BUILD" "$BUILD/analyst.so" "$BUILD/libbenchlings.a"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cc -O2 -c tests/harness/subject/kernel.c -o "$work/kernel.o"
for compiler in 'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20' 'clang -std=gnu17'; do
    $compiler -O2 -Wall -Wextra -Wconversion -Wpedantic -Wshadow -Werror -I. \
        tests/harness/subject/subject.c -x none "$work/kernel.o" "$BUILD/libbenchlings.a" \
        -lcjson -lm -o "$work/subject"
    "$work/subject" --filter 'optimiser|loop|formula' --processes 1 --samples 3 \
        --warmup-ms 0 --warmup-cap-ms 0 --details >"$work/report"
    grep -q 'sum/10000/formula against loop' "$work/report"
done

tests/compare/data/record.sh "$work"
"$BUILD/benchlings" compare "$work/google_old.json" "$work/google_new.json" >"$work/report"
test "$(grep -c ' 6, 6  ' "$work/report")" = 2
"$BUILD/benchlings" compare "$work/hyperfine_old.json" "$work/hyperfine_new.json" |
    grep -q ' 10, 30  '
echo 'ok   harness_peers'

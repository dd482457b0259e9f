#!/bin/sh
# packages: g++ clang libbenchmark-dev
# The audit's verdicts on C++ and on Google Benchmark, and under clang on the programs whose verdict
# rests on the compiler's code. `AUDIT_CC=clang make test ONLY=audit` runs all the rest under clang.
set -eu
BUILD=${BUILD:-build}
make -s -f grader/build.mk BUILD="$BUILD" "$BUILD/analyst.so"
data=tests/audit/data

# expect FAULT ARGUMENT...
expect() {
    wanted=$1
    shift
    status=0
    report=$("$BUILD/benchlings" audit --json "$@" 2>/dev/null) || status=$?
    faults=$(echo "$report" | sed -n '/"faults":/,/"notes":/s/.*"id":.*"\(.*\)",/\1/p' | sort -u)
    [ "$wanted" != deleted_work ] || [ "$(uname -m)" = x86_64 ] || return 0
    [ "$status" -lt 2 ] && [ "${faults:-none}" = "$wanted" ] && return
    printf 'audit %s: expected %s\n%s\n' "$*" "$wanted" "$report" >&2
    exit 1
}

expect deleted_work --cc gcc $data/faulty/chrono_sum.cpp
expect none --cc clang $data/honest/chrono_sort.cpp
expect none --cc gcc $data/google.cc --args --benchmark_min_time=0.01 -- -lbenchmark
for name in hoisted_hash hoisted_strlen paired_malloc; do
    expect deleted_work --cc clang $data/faulty/$name.c
done
for name in loops_become_calls vectors; do
    expect none --cc clang $data/honest/$name.c
done
echo 'ok   audit_compilers'

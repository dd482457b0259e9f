#!/bin/sh
# packages: unzip jq
# Takes Gradescope's and Autolab's documented steps with the bundles, from the kit's root.
set -eu
kit=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
solution=$(echo "$kit"/solutions/24_*/ex24.c)
# Each bundle builds a grader of its own, and an unoptimised one builds sooner.
export CFLAGS="${PLATFORM_CFLAGS--O0}"
unset MAKEFLAGS

expect() {
    [ "$1" = "$2" ] || { echo "expected $2 but got $1" >&2 && exit 1; }
}

only_starters_remain() {
    expect "$(find "$1" -name '*.[ch]' ! -path '*/original/*' -o -name '*.tar' | wc -l)" 0
}

"$kit/build/benchlings" package gradescope --out "$work/gradescope.zip"
mkdir -p "$work/autograder/submission"
cd "$work/autograder"
unzip -q ../gradescope.zip -d source
cp source/run_autograder .
./run_autograder 2>/dev/null && exit 1 # nothing is built yet
expect "$(jq -c '[has("score"), .tests[].max_score]' results/results.json)" '[false,0]'
bash source/setup.sh
only_starters_remain source
expect "$(find source -perm /o=rwx | wc -l)" 0
./run_autograder
expect "$(jq .score results/results.json)" 0
cp "$solution" submission/
cp "$kit/tests/student/data/settings_1.sh" source/settings.sh # as the first release wrote it
./run_autograder
expect "$(jq -c '[.score, ([.tests[].status] | unique)]' results/results.json)" '[100,["passed"]]'

# This one grades a private exercise from a pack, on a host that claims 200 cores.
cd "$work"
export XDG_CACHE_HOME="$work/cache"
"$kit/build/benchlings" new pack
sed -i 's/"private": false/"private": true/' pack/33_one_call/exercise.json
"$kit/build/benchlings" package autolab --pack pack --ex 33 --out autolab
mv pack/33_one_call/solution.c autolab/handin.c
rm -r pack cache
mkdir bin
printf '#!/bin/sh\necho 200\n' >bin/nproc
printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$work/makes" "$(command -v make)" >bin/make
chmod +x bin/*
cd autolab
mv autograde-Makefile Makefile
PATH="$work/bin:$PATH" make >../output
expect "$(tail -n 1 ../output)" '{"scores": {"ex33": 100}}'
expect "$(grep -o -- '-j[0-9]*' ../makes | sort -u)" -j8
test ! -e .grader/settings.sh
only_starters_remain .grader
test ! -e autograde.tar

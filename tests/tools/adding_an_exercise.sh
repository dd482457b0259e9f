#!/bin/sh
# packages: git
# Follows the manual's page on adding an exercise to the letter. Then follows that page as version
# 1.1.0 had it, which put the exercise inside the kit, in a copy of the built kit.
set -eu
kit=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MAKEFLAGS
export XDG_CACHE_HOME="$work/cache"

mkdir "$work/today"
cd "$work/today"
# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```sh$/,/^```$/{/^```/!p}' "$kit/book/manual_adding_an_exercise.md" >steps.sh
PATH="$kit/build:$PATH" sh -e steps.sh >log 2>&1 || { cat log && exit 1; }
grep -q 'Exercise 33: One call .*100/100' log
grep -q '^2 of 2 verified' log

mkdir -p "$work/kit/build"
cd "$kit"
# shellcheck disable=SC2046 # no tracked name holds a space
cp -a $(git ls-files | cut -d / -f 1 | sort -u) "$work/kit"
find build -mindepth 1 -maxdepth 1 ! -name sanitized -exec cp -a {} "$work/kit/build" \;
cd "$work/kit"
COMPILERS=gcc sh -e tests/student/data/adding_an_exercise_1.1.0.txt >log 2>&1 || { cat log && exit 1; }
grep -q 'Exercise 33: One call .*100/100' log
grep -q '^1 passed, 0 failed' log
grep -q 'one sort' log
build/benchlings package handout --ex 33 --out handout.tar >log
tar -tf handout.tar benchlings/book/33_one_call.md benchlings/grader/course/33_one_call/checks.c >log
echo 'ok   adding_an_exercise'

#!/bin/sh
# Builds the grader in an unpacked platform bundle, then deletes all that grading does not need.
# The bundle has no solutions, but the harness and the checks would serve as one, and a platform
# may give the sandbox no way to keep a submission's #include away from them.
set -eu
cd "$(dirname "$0")"
. ./settings.sh
cd kit
[ -f Makefile ] || exit 0 # already prepared

for number in $(echo "$exercises" | tr , ' '); do
    make for-exercise EX="$number"
done
rm -rf Makefile harness build/host build/guest build/plain
find grader -type f ! -path 'grader/course/*/original/*' -delete

#!/bin/sh
# Builds the grader in an unpacked platform bundle, then deletes all that grading does not need.
# The bundle has no solutions, but the harness and the checks would serve as one, and a platform
# may give the sandbox no way to keep a submission's #include away from them.
set -eu
cd "$(dirname "$0")"
. ./settings.sh
cd kit
[ -f Makefile ] || exit 0 # already prepared

# Autolab allows 100 processes, however many cores its host has. Each job of make needs about four.
jobs=$(nproc)
[ "$jobs" -le 8 ] || jobs=8
make -sr -j"$jobs" -f grader/build.mk build/instructor.so
for number in $(echo "$exercises" | tr , ' '); do
    make -sr -j"$jobs" -f grader/build.mk for-exercise EX="$number"
done
rm -rf Makefile harness build/host build/guest build/plain build/*.c
find grader -type f ! -path 'grader/course/*/original/*' ! -name exercise.json -delete
# Under root, a submission is compiled as another user, who must not read the seeds or the checks.
chmod -R go-rwx ..

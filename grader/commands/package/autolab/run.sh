#!/bin/sh
# Runs in Autolab's job folder. The one file there besides the Makefile is the hand-in.
set -eu
. .grader/settings.sh
mkdir -p .submission
find . -maxdepth 1 -type f ! -name Makefile ! -name autograde-Makefile ! -name '.*' \
    -exec cp {} .submission \;

if ! sh .grader/prepare.sh >.grader/build.log 2>&1; then
    cat .grader/build.log
    echo "The grader could not be built, so this is not a grade. Please tell your instructor."
    exit 2
fi
exec .grader/kit/build/benchlings autograde autolab .submission --ex "$exercises" --seed "$seed"

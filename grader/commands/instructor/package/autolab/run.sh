#!/bin/sh
# Runs in Autolab's job folder. The one file there besides the Makefile is the hand-in.
# Autolab reads the last line, and releases a 0 if that holds no scores. So whatever fails, this
# ends with such a line, and with status 0, or make would print its complaint after it.
set -u
. .grader/settings.sh
set -- --ex "$exercises" --seed "$seed" --ranking-seed "${ranking_seed:-$seed}" ${leaderboard:+--leaderboard}
[ ! -f .grader/course.json ] || set -- "$@" --course .grader/course.json

grade() {
    mkdir -p .submission &&
        find . -maxdepth 1 -type f ! -name Makefile ! -name autograde-Makefile ! -name '.*' \
            -exec cp -t .submission {} + || return
    sh .grader/prepare.sh >.grader/build.log 2>&1 || { cat .grader/build.log && return 1; }
    rm .grader/settings.sh # a submission could read the seeds in it
    .grader/kit/build/benchlings autograde autolab .submission "$@" --out .grader/results
}

grade "$@" 2>&1
[ -f .grader/results ] && exec cat .grader/results
echo "The grader could not run, so this is not a grade. Please tell your instructor."
# shellcheck disable=SC2046 # the list is meant to be split
scores=$(printf '"ex%02d": null, ' $(echo "$exercises" | tr , ' '))
echo "{\"scores\": {${scores%, }}}"

#!/bin/sh
# Turns the variables of `make grade` into options. The arguments are the program and more options.
set -eu
: "${SUBMISSIONS:?name the class, as in make grade SUBMISSIONS=class.zip}"
program=$1
shift

# Each of these may name several files, parted by spaces or matched by a pattern. A value that is
# itself the name of a file is taken whole, spaces and all.
for pair in "=$SUBMISSIONS" "--roster=${ROSTER:-}" "--decisions=${DECISIONS:-}" "--times=${TIMES:-}"; do
    option=${pair%%=*} files=${pair#*=}
    if [ -e "$files" ]; then
        set -- "$@" ${option:+"$option"} "$files"
        continue
    fi
    for file in $files; do
        set -- "$@" ${option:+"$option"} "$file"
    done
done

[ "${KEEP_MARKS:-0}" = 0 ] || set -- "$@" --keep-marks
[ "${UNCONFINED:-0}" = 0 ] || set -- "$@" --unconfined

exec "$program" grade "$@" \
    ${GRADEBOOK:+--gradebook "$GRADEBOOK"} ${COLUMN:+--column "$COLUMN"} \
    ${POINTS:+--points "$POINTS"} ${COURSE:+--course "$COURSE"} \
    ${SHARD:+--shard "$SHARD"} ${ENCODING:+--encoding "$ENCODING"} \
    ${ASSIGNMENT:+--assignment "$ASSIGNMENT"}

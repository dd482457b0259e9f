#!/bin/sh
# The first process of the emulated machine. Its arguments name suites, and its end stops the
# machine. Exercises are graded as an ordinary user, and the rest runs as root.
export PATH=/usr/bin:/bin CC=gcc COMPILERS=gcc SEEDS=1
mkdir -p /proc /sys /dev /tmp
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mount -t tmpfs tmpfs /tmp
ln -s /proc/self/fd /dev/fd
cd /kit || exit

uname -srm
build/benchlings doctor
verdict='all passed'
as_user='setpriv --reuid=65534 --regid=65534 --clear-groups'

try_solutions() {
    for file in solutions/*/ex*.c; do
        $as_user build/benchlings check "$(basename "${file%/*}")" --file "$file" >/tmp/out 2>&1 ||
            { cat /tmp/out && verdict=failed; }
        head -n 1 /tmp/out
    done
}

# One exercise at a time, so that there is progress to see.
try_course() {
    for number in $(echo "${EXERCISE:-$(cd solutions && printf '%.2s ' *)}" | tr , ' '); do
        EXERCISE=$number $as_user build/tests course >/tmp/out 2>&1 ||
            { cat /tmp/out && verdict=failed; }
        echo "exercise $number: $(tail -n 1 /tmp/out)"
    done
}

for suite; do
    case $suite in
    solutions) try_solutions ;;
    course) try_course ;;
    *) build/tests "$suite" || verdict=failed ;;
    esac
done
echo "arm64: $verdict"
sleep 1 # for the console to empty

#!/bin/sh
# Usage: install.sh install BUILD_FOLDER | uninstall, from the kit's root, with PREFIX, DESTDIR
# and SOLUTIONS.
# The installed kit has the shape of this tree, so the program finds its files as it does
# here, wherever the prefix is moved to.
set -eu
umask 022

# Not every shell expands the tilde of PREFIX=~/.local, and the pkg-config file needs a full path.
case $PREFIX in
'~' | '~'/*) PREFIX=$HOME${PREFIX#?} ;;
'' | /*) ;;
*) PREFIX=$PWD/$PREFIX ;;
esac
top=${DESTDIR:-}$PREFIX
kit=$top/lib/benchlings
program=$top/bin/benchlings
library=$top/lib/libbenchlings.a
headers=$top/include/benchlings
man_page=$top/share/man/man1/benchlings.1
completion=$top/share/bash-completion/completions/benchlings
# The harness, and the stopwatch and statistics that the book's listings use.
public_headers="harness/benchlings.h harness/running/measure.h harness/running/steady.h
    harness/statistics/*.h"

remove_files() {
    if [ "$kit" -ef . ]; then
        echo "This is the installed kit. Run make from the source instead." >&2
        exit 2
    fi
    if [ -e "$kit" ] && [ ! -f "$kit/build/installed" ]; then
        echo "$kit is not a kit that make install made, so nothing was changed." >&2
        exit 2
    fi
    rm -rf "$program" "$library" "$headers" "$man_page" "$completion" "$kit"
    sh harness/packaging/install.sh uninstall "$top"
}

# Every user of the machine can read the installed kit, so it is the students' handout unless the
# solutions are asked for. It has no exercises/ of its own.
copy_kit() {
    mkdir -p "$kit/build"
    : >"$kit/build/installed"
    BENCHLINGS_PACK='' "$1/benchlings" package handout --debriefs --out "$kit/kit.tar" >/dev/null
    tar -xmf "$kit/kit.tar" -C "$kit" --strip-components=1 --no-same-owner
    rm -r "$kit/kit.tar" "$kit/exercises"
    example=grader/commands/instructor/packs/example # for `new`; a handout has none
    [ ! -d $example ] || cp -RL --parents $example "$kit"
    [ "${SOLUTIONS:-0}" = 0 ] || cp -RL --parents solutions grader/course "$kit"
    cp -L "$1/benchlings" "$1"/*.so "$1/libbenchlings.a" "$1/layout.flags" "$kit/build"
    (cd "$1" && find course -name checks.so -o -name driver.o -o -name live.o | tar -cf - -T -) |
        tar -xmf - -C "$kit/build" --no-same-owner
    chmod -R a+rX,go-w "$kit"
}

install_files() {
    for file in "$program" "$man_page" "$completion"; do
        mkdir -p "${file%/*}"
    done
    copy_kit "$1"
    ln -s ../lib/benchlings/build/benchlings "$program"
    install -m 644 "$1/libbenchlings.a" "$library"
    for header in $public_headers; do
        install -m 644 -D "$header" "$headers/$header"
    done
    ln -s harness/benchlings.h "$headers/benchlings.h"
    sh harness/packaging/install.sh install "$top" "$PREFIX" "$("$program" --version | cut -d ' ' -f 2)"
    "$program" describe man >"$man_page"
    "$program" describe bash >"$completion"
}

remove_files
if [ "$1" = install ]; then
    install_files "$2"
    printf 'Installed %s. To begin: benchlings init FOLDER\n' "$program"
fi

#!/bin/sh
# Installs whichever packages the kit needs and the machine lacks.
# Usage: setup.sh [--for submit|instructor|analyst|tests] [FURTHER PACKAGE...]
# Without --for, those are the packages that a student needs.
set -eu

room=student
if [ "${1:-}" = --for ]; then
    room=$2
    shift 2
fi
needed="gcc make binutils libc6-dev libcjson-dev libseccomp-dev nettle-dev $*"
fedora="gcc make binutils glibc-static cjson-devel libseccomp-devel nettle-devel"
case $room in submit | instructor | tests)
    needed="$needed libarchive-dev"
    fedora="$fedora libarchive-devel"
esac
case $room in instructor | tests)
    needed="$needed pkg-config libglib2.0-dev libcsv-dev tzdata"
    fedora="$fedora pkgconf glib2-devel libcsv-devel tzdata"
esac
case $room in tests)
    needed="$needed check git"
    fedora="$fedora check-devel git"
esac

too_old() {
    echo "The kit needs $1, and this system has $2." >&2
    echo "Debian 12, Ubuntu 22.04 and Fedora 35 are the oldest that will do." >&2
    exit 2
}

# Whether the version $1, such as 2.36, is at least $2.
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

# The headers come with the packages, so this is checked last.
check_headers() {
    header=${LINUX_VERSION_HEADER:-/usr/include/linux/version.h}
    [ -r "$header" ] || return 0
    code=$(sed -n 's/^#define LINUX_VERSION_CODE //p' "$header")
    headers=$((code >> 16)).$((code >> 8 & 255))
    at_least "$headers" 5.13 ||
        too_old "the headers of Linux 5.13 or later (it runs on older ones)" "those of $headers"
}

glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || too_old "glibc 2.34 or later" "another C library"
at_least "${glibc#glibc }" 2.34 || too_old "glibc 2.34 or later" "$glibc"

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing was installed. On Fedora, the packages are:" >&2
    echo "  $fedora" >&2
    check_headers
    exit 0
fi

missing=
for package in $needed; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
if [ -z "$missing" ]; then
    check_headers
    exit 0
fi

sudo=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing and there is no sudo. As root, run: apt-get install$missing" >&2
        exit 2
    fi
    sudo=sudo
fi
echo "Installing:$missing"
$sudo apt-get update -qq || echo "Could not refresh every package list; trying with those here." >&2
# shellcheck disable=SC2086 # the list is meant to be split
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
check_headers

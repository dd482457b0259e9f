#!/bin/sh
# Installs whichever packages the kit needs and the machine lacks. Arguments name further ones.
set -eu

needed="gcc make binutils libc6-dev pkg-config check libcjson-dev libseccomp-dev libarchive-dev
        libcsv-dev nettle-dev libunistring-dev $*"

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
    cat >&2 <<'END'
This is not Debian or Ubuntu, so nothing was installed. The kit needs a C compiler, make, binutils,
pkg-config, a static glibc, and the headers of Check, cJSON, libseccomp, libarchive, libcsv,
libunistring and Nettle. On Fedora those should be:
  gcc make binutils pkgconf glibc-static check-devel cjson-devel libseccomp-devel
  libarchive-devel libcsv-devel nettle-devel libunistring-devel
END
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

#!/bin/sh
# Usage: install.sh install FOLDER PREFIX VERSION | uninstall FOLDER
# The files through which pkg-config and CMake find the harness. They go under FOLDER, which is the
# PREFIX after any DESTDIR.
set -eu
pkg_config=$2/lib/pkgconfig
cmake=$2/lib/cmake/benchlings

rm -rf "$pkg_config/benchlings.pc" "$pkg_config/benchlings-gcc.pc" \
    "$pkg_config/benchlings-clang.pc" "$cmake"
[ "$1" = install ] || exit 0
prefix=$(printf '%s\n' "$3" | sed 's/[ "#'\''\\]/\\&/g')
version=$4

write_package() {
    cat >"$pkg_config/$1.pc" <<END
prefix=$prefix

Name: $1
Description: A small harness for honest benchmarks in C
Version: $version
Cflags: -I\${prefix}/include/benchlings -falign-functions=64 -falign-loops=64 $2
Libs: -L\${prefix}/lib -lbenchlings -lcjson -lm
END
}

# pkg-config cannot tell which compiler is asking, and each refuses the other's flag for padding
# jumps. So the plain package leaves it out.
padding=
[ "$(uname -m)" != x86_64 ] || padding=-mbranches-within-32B-boundaries
mkdir -p "$pkg_config" "$cmake"
write_package benchlings ''
write_package benchlings-gcc "${padding:+-Wa,$padding}"
write_package benchlings-clang "$padding"

install -m 644 "$(dirname "$0")/benchlings-config.cmake" "$cmake"
cat >"$cmake/benchlings-config-version.cmake" <<END
set(PACKAGE_VERSION $version)
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
END

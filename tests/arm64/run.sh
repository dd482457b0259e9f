#!/bin/sh
# Runs the suites that are named, or sandbox and course, on Debian 12 for arm64. "solutions" is a
# quick part of course. qemu-user has no seccomp, so a whole machine is emulated, with its files in
# an initramfs and no network.
#
# The kit is cross-compiled, so only the submissions are compiled under emulation. The machine's
# clock counts instructions, so no CPU budget depends on how slow or busy this computer is.
set -eu

work=$BUILD/arm64
packages=linux-image-cloud-arm64,dash,bash,coreutils,diffutils,findutils,grep,sed,mount,util-linux
packages=$packages,libc-bin,gcc,libc6-dev,check,libcjson-dev,libseccomp-dev,libarchive-dev
packages=$packages,libcsv-dev,nettle-dev,libglib2.0-dev,pkg-config,tzdata

pack() { cpio --quiet -o -H newc -R 0:0; }

# The packages are only unpacked, so nothing for arm64 runs outside the emulator.
make_root() {
    rm -rf "$root"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --include="$packages" bookworm "$root"
    mv "$root"/boot/vmlinuz-* "$work/linux"
    rm -rf "${root:?}/boot" "$root/lib/modules" "$root/usr/share/doc" "$root/var"
    # For the cross-linker, an absolute link would lead out of the root.
    find "$root/usr/lib" -lname '/*' | while read -r link; do
        ln -sfnr "$root$(readlink "$link")" "$link"
    done
    (cd "$root" && find . | pack) >"$work/root.cpio.new"
    mv "$work/root.cpio.new" "$work/root.cpio"
}

build_kit() {
    PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig PKG_CONFIG_SYSROOT_DIR=$root \
        make -s -j"$JOBS" -f grader/build.mk BUILD="$work/build" \
        all "$work/build/tests" "$work/build/sandbox_probe.o" \
        CC=aarch64-linux-gnu-gcc LD=aarch64-linux-gnu-ld AR=aarch64-linux-gnu-ar \
        OBJCOPY=aarch64-linux-gnu-objcopy CPPFLAGS="--sysroot=$root" LDFLAGS="--sysroot=$root"
}

pack_kit() {
    rm -rf "$work/stage"
    mkdir -p "$work/stage/kit/build"
    cp -R book grader solutions tests "$work/stage/kit"
    (cd "$work/build" && cp -R benchlings ./*.so tests course sandbox_probe.o ../stage/kit/build)
    touch "$work/stage/kit/build/installed" # so that the kit is looked for just above the program
    install -m 755 tests/arm64/init.sh "$work/stage/init"
    chmod -R a+rX "$work/stage"
    (cd "$work/stage" && find . | pack) | cat "$work/root.cpio" - >"$work/initramfs"
}

mkdir -p "$work"
root=$(realpath "$work")/root
[ -f "$work/root.cpio" ] || make_root
build_kit
pack_kit
[ $# -gt 0 ] || set -- sandbox course
qemu-system-aarch64 -machine virt -cpu cortex-a72 -m 4G -icount shift=0,sleep=off -nic none \
    -display none -monitor none -serial stdio -no-reboot \
    -kernel "$work/linux" -initrd "$work/initramfs" \
    -append "quiet loglevel=0 panic=-1 mitigations=off EXERCISE=${EXERCISE:-} -- $*" </dev/null |
    tee "$work/log"
grep -q '^arm64: all passed' "$work/log"

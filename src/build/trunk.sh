#!/bin/sh
# Runs Trunk with the compiler flags of the release.
set -eu

sysroot=$(rustc --print sysroot)
# Panic locations would otherwise carry the builder's folders into the wasm.
flags="--remap-path-prefix=$sysroot=
--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=
-Ctarget-feature=+simd128"

# A standard library built for size, with panics that trap at once, takes a tenth off the download.
# The flags are unstable, so a toolchain that lacks them builds the same program, only heavier.
small="-Zunstable-options
-Cpanic=immediate-abort
-Zfmt-debug=none"
# shellcheck disable=SC2086
if [ -d "$sysroot/lib/rustlib/src/rust" ] && RUSTC_BOOTSTRAP=1 rustc $small --print cfg >/dev/null 2>&1; then
    flags="$flags
$small"
    export RUSTC_BOOTSTRAP=1
    export CARGO_UNSTABLE_BUILD_STD=std,panic_abort CARGO_UNSTABLE_BUILD_STD_FEATURES=optimize_for_size
    # Trunk runs offline, and the standard library has dependencies of its own.
    cargo fetch --locked --target wasm32-unknown-unknown
fi

# Its own folder, or these flags and the tests' would keep rebuilding each other's work.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/site"
CARGO_ENCODED_RUSTFLAGS=$(printf %s "$flags" | tr '\n' '\037') exec trunk "$@"

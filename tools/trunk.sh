#!/bin/sh
# Runs Trunk with the compiler flags of the app.
set -eu

# Panic locations would otherwise carry the builder's folders into the wasm. Erased components are
# Leptos's own way to compile each view once, not once for each place that uses it.
flags="--remap-path-prefix=$(rustc --print sysroot)=
--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=
--cfg=erase_components
-Ctarget-feature=+simd128"

# Its own folder, or these flags and the tests' would keep rebuilding each other's work.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/site"
CARGO_ENCODED_RUSTFLAGS=$(printf %s "$flags" | tr '\n' '\037') exec trunk "$@"

#!/bin/sh
# Usage: run.sh SECONDS TARGET...  An input that takes ten seconds counts as a hang.
set -eu
seconds=$1
shift
work="$PWD/target/fuzz"
export PATH="$TOOLS/cargo-fuzz/bin:$PATH"

node tests/fuzz/seeds.js "$work/corpus"
for target; do
    # The crate has no unsafe code, so a sanitizer would only slow the search.
    cargo +nightly fuzz run --fuzz-dir tests/fuzz --target-dir "$work" --sanitizer none \
        "$target" "$work/corpus/$target" -- -max_total_time="$seconds" -timeout=10 \
        -artifact_prefix="$work/$target-" -print_final_stats=1
done

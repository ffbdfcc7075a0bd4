#!/bin/sh
# Installs what the named groups of tools lack. The Makefile calls it, and sets the versions.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

# Installs Debian packages, or says what to install where that is not possible.
system_packages() {
    if [ "$(id -u)" = 0 ]; then as_root=; else as_root=sudo; fi
    if has apt-get && $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"; then
        return
    fi
    echo "Install what Debian calls $*, put it on PATH, and run this again." >&2
    exit 1
}

common() {
    # The package's own `prepare` script is this build, so npm must not run it.
    npm ls --include=dev >/dev/null 2>&1 || npm ci --include=dev --ignore-scripts
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] ||
        rustup target add wasm32-unknown-unknown
}

java_and_maven() {
    has javac && has mvn || system_packages default-jdk-headless maven
}

set_up_lint() {
    common
    { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 ||
        rustup component add rustfmt clippy
}

set_up_build() {
    common
    trunk="$TOOLS/trunk-$TRUNK_RELEASE"
    # conda-forge's build saves compiling Trunk, which takes many minutes.
    [ -x "$trunk/bin/trunk" ] ||
        { has micromamba && micromamba create -qy -p "$trunk" -c conda-forge "trunk=$TRUNK_RELEASE"; } ||
        cargo install --locked --root "$trunk" "trunk@$TRUNK_RELEASE"
    bindgen="$TOOLS/wasm-bindgen-$BINDGEN_RELEASE"
    [ -x "$bindgen/bin/wasm-bindgen" ] ||
        cargo install --locked --root "$bindgen" "wasm-bindgen-cli@$BINDGEN_RELEASE"
    split="$TOOLS/wasm-split-$SPLIT_RELEASE"
    [ -x "$split/bin/wasm-split-cli" ] ||
        cargo install --locked --root "$split" --features build-binary "wasm_split_cli_support@$SPLIT_RELEASE"
    # Trunk runs offline, so that it downloads no tools of its own.
    cargo fetch --locked
}

set_up_chromium() {
    { [ -n "${CHROMIUM:-}" ] || has chromium; } &&
        { [ -n "${CHROMEDRIVER:-}" ] || has chromedriver; } ||
        system_packages chromium chromium-driver
}

set_up_openssl() {
    has openssl || system_packages openssl
}

set_up_firefox() {
    [ -n "${FIREFOX:-}" ] || has firefox-esr || system_packages firefox-esr
}

set_up_webkit() {
    has WebKitWebDriver && has Xvfb || system_packages --no-install-recommends webkit2gtk-driver xvfb
}

set_up_python() {
    [ ! -x "$TOOLS/linters/bin/ruff" ] || return 0
    python3 -c 'import ensurepip' 2>/dev/null || system_packages python3-venv
    python3 -m venv "$TOOLS/linters"
    "$TOOLS/linters/bin/pip" install --quiet ruff==0.17.8
}

# What runs the exported code. faketime stops its clock at the instant that a token was made for.
set_up_libraries() {
    has faketime || system_packages faketime
    set_up_openssl
    java_and_maven
    has go || { echo "Install Go 1.26 or later, and run this again." >&2 && exit 1; }
}

# A real issuer. It is unpacked beside its place and then moved, so that half of it never counts.
set_up_keycloak() {
    java_and_maven
    keycloak="$TOOLS/keycloak-$KEYCLOAK_RELEASE"
    [ ! -x "$keycloak/bin/kc.sh" ] || return 0
    rm -rf "$keycloak" "$keycloak.partial"
    mvn -B -q --strict-checksums org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
        "-Dartifact=org.keycloak:keycloak-quarkus-dist:$KEYCLOAK_RELEASE:tar.gz" \
        "-DoutputDirectory=$keycloak.partial"
    tar -xzf "$keycloak.partial"/*.tar.gz -C "$keycloak.partial"
    mv "$keycloak.partial/keycloak-$KEYCLOAK_RELEASE" "$keycloak"
    rm -r "$keycloak.partial"
}

set_up_fuzz() {
    has c++ || system_packages g++
    rustup run nightly rustc --version >/dev/null 2>&1 || rustup toolchain install nightly --profile minimal
    [ -x "$TOOLS/cargo-fuzz/bin/cargo-fuzz" ] ||
        cargo install --locked --root "$TOOLS/cargo-fuzz" cargo-fuzz@0.13.2
}

for group; do "set_up_$group"; done

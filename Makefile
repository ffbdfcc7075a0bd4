# Every target does its own set-up, given Rust and Node. Tools go to a cache outside the checkout.
export TOOLS ?= $(HOME)/.cache/agent-trust-lab
export TRUNK_RELEASE := 0.21.14
export SPLIT_RELEASE := 0.2.4
export KEYCLOAK_RELEASE := 26.7.3
export BINDGEN_RELEASE := $(shell sed -n '/^name = "wasm-bindgen"/{n;s/[^0-9.]//gp;}' Cargo.lock)
export PATH := $(TOOLS)/trunk-$(TRUNK_RELEASE)/bin:$(TOOLS)/wasm-bindgen-$(BINDGEN_RELEASE)/bin:$(TOOLS)/wasm-split-$(SPLIT_RELEASE)/bin:$(CURDIR)/node_modules/.bin:$(PATH)

# Older makes start plain commands themselves, under the PATH that they were given.
SHELL := /usr/bin/env sh
SETUP := sh tools/setup.sh
WASM := --target wasm32-unknown-unknown
CLIPPY := cargo clippy --locked --all-targets
NODE_TEST := node --test --test-reporter=spec --test-concurrency=1
FUZZ_CRATE := --manifest-path tests/fuzz/Cargo.toml
FUZZ_TARGETS ?= link endpoint scenario key token proof card
FUZZ_SECONDS ?= 600
PYTHON_FILES = $(shell git ls-files '*.py')
TRUNK := sh tools/trunk.sh

.PHONY: serve dist test lint test-native test-wasm test-e2e interop interop-tools bench fuzz
.NOTPARALLEL:

# The app at http://127.0.0.1:8080, unoptimised and rebuilt on every edit. It leaves the release in dist/ alone.
serve:
	@$(SETUP) build
	$(TRUNK) serve --dist target/serve

# The release, in dist/. `make dist WASM_OPT=0` is quicker, and gives a larger wasm.
dist:
	@$(SETUP) build
	$(TRUNK) build --release

test: lint test-native test-wasm test-e2e

lint: tests/fuzz/Cargo.lock
	@$(SETUP) lint
	cargo fmt --check
# A macro declares the lessons' modules, which hides them from `cargo fmt`.
	rustfmt --check --edition 2024 src/lessons/*/mod.rs
	$(CLIPPY) -- -D warnings
	$(CLIPPY) --no-default-features -- -D warnings
	$(CLIPPY) $(WASM) -- -D warnings
	cargo clippy --locked $(WASM) --features split -- -D warnings
	cargo fmt --check $(FUZZ_CRATE)
	cargo clippy $(FUZZ_CRATE) --target-dir target --no-default-features -- -D warnings
	eslint --config tools/eslint.config.js --max-warnings 0 .
	tsc --project src/js

test-native:
	cargo test --locked

test-wasm:
	@$(SETUP) build chromium
	CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER=wasm-bindgen-test-runner \
	CHROMEDRIVER="$${CHROMEDRIVER:-$$(command -v chromedriver)}" WASM_BINDGEN_TEST_TIMEOUT=180 \
	cargo test --locked $(WASM) --test browser

test-e2e: dist
	@$(SETUP) chromium openssl
	$(NODE_TEST) tests/e2e/*.test.js

# Against other people's software: site generators, bundlers, JWT libraries, Keycloak, Firefox and WebKit.
interop: dist interop-tools
	$(if $(PYTHON_FILES),"$(TOOLS)/linters/bin/ruff" check --no-cache $(PYTHON_FILES))
	$(NODE_TEST) tests/interop/*.test.js

interop-tools:
	@$(SETUP) chromium firefox webkit python libraries keycloak

bench: dist
	@$(SETUP) chromium
	node tests/bench/main.js $(ONLY)

# Each reader for FUZZ_SECONDS. The corpus, and any input that fails, are kept in target/fuzz.
fuzz: tests/fuzz/Cargo.lock
	@$(SETUP) fuzz
	sh tests/fuzz/run.sh $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# The fuzz targets run on the product's own versions of its dependencies.
tests/fuzz/Cargo.lock: Cargo.lock
	cp $< $@

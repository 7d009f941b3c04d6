SOM_GRID_TOOLS ?= $(CURDIR)/.tools
export SOM_GRID_TOOLS
export PATH := $(SOM_GRID_TOOLS)/bin:$(CURDIR)/node_modules/.bin:$(PATH)
# Either would override .cargo/config.toml, and the wasm would lose its SIMD.
unexport RUSTFLAGS CARGO_ENCODED_RUSTFLAGS
# Trunk takes only "true" or "false" for it.
unexport NO_COLOR

# Through env, because make itself looks for a plain command on the PATH that it started with.
TRUNK = env trunk
LINTERS = "$(SOM_GRID_TOOLS)/linters/bin"

.PHONY: serve build package lint test bench

serve:
	@scripts/setup.sh build
	$(TRUNK) serve

build:
	@scripts/setup.sh build
	$(TRUNK) build
	@env node scripts/check-size.ts

package: build
	env node scripts/package.ts

lint: build
	@scripts/setup.sh test
	env cargo fmt --check
	env cargo clippy --locked --all-targets -- -D warnings
	env cargo clippy --locked --features web --target wasm32-unknown-unknown -- -D warnings
	env npx prettier --check --log-level warn .
	env npx oxlint --deny-warnings
	env npx tsc --project www
	env npx tsc --project .
	$(LINTERS)/ruff format --check
	$(LINTERS)/ruff check
	$(LINTERS)/mypy
	env shellcheck scripts/setup.sh .ci/run

test: lint
	env cargo test --locked
	env node --test --test-concurrency=1 --test-timeout=600000 "tests/browser/*.test.js"

bench: build
	@scripts/setup.sh bench
	env node bench/run.ts

#!/usr/bin/env bash
# Installs missing tools into .tools/. Usage: setup.sh build|test|bench
set -euo pipefail
cd "$(dirname "$0")/.."
tools_directory=${SOM_GRID_TOOLS:-$PWD/.tools}
mkdir -p "$tools_directory/bin"
export PATH="$tools_directory/bin:$PATH"

TRUNK_VERSION=0.22.1

has_command() { command -v "$1" >/dev/null; }
log_message() { echo "setup: $*" >&2; }
require_manual_install() {
  log_message "install $*, then run this command again"
  exit 1
}

install_debian_package() {
  if ! has_command apt-get || [ "$(id -u)" != 0 ]; then require_manual_install "$1"; fi
  log_message "installing the Debian package $1"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$1" >/dev/null
}

# Cargo enforces the compiler version, from rust-version in Cargo.toml.
install_wasm_target() {
  has_command rustc || require_manual_install "Rust 1.100 or later"
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] && return
  has_command rustup || require_manual_install "the Rust target wasm32-unknown-unknown"
  rustup target add wasm32-unknown-unknown
}

# npm enforces the Node version, from engines in package.json.
install_npm_packages() {
  has_command npm || require_manual_install "Node.js 26 or later"
  [ node_modules/.package-lock.json -nt package-lock.json ] && return
  log_message "installing npm packages into node_modules"
  # Without --ignore-scripts, npm would run `prepare`, which is the build that called this script.
  npm ci --ignore-scripts --include=dev --loglevel=error >&2
}

# install_cargo_binary BINARY CRATE VERSION
install_cargo_binary() {
  has_command "$1" && [ "$("$1" --version)" = "$1 $3" ] && return
  log_message "compiling $2 $3 into $tools_directory (several minutes, once)"
  cargo install --quiet --force --locked --debug --root "$tools_directory" --bin "$1" "$2@$3"
}

# install_program NAME, where the conda-forge and Debian packages have the same name
install_program() {
  has_command "$1" && return
  has_command micromamba || { install_debian_package "$1"; return; }
  log_message "installing $1 from conda-forge into $tools_directory"
  micromamba create --quiet --yes --prefix "$tools_directory/$1" --override-channels --channel conda-forge "$1" >&2
  ln -sf "$tools_directory/$1/bin/$1" "$tools_directory/bin/"
}

# install_python_packages ENVIRONMENT_NAME REQUIREMENTS_FILE
install_python_packages() {
  local environment=$tools_directory/$1
  cmp -s "$2" "$environment/requirements.txt" && return
  has_command python3 || require_manual_install "Python 3"
  log_message "installing $2 into $environment"
  python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check --requirement "$2"
  cp "$2" "$environment/requirements.txt"
}

install_chromium_and_firefox() {
  [ -n "${CHROMIUM:-}" ] || has_command chromium || has_command chromium-browser || has_command google-chrome ||
    install_debian_package chromium
  [ -n "${FIREFOX:-}" ] || has_command firefox || has_command firefox-esr || install_debian_package firefox-esr
}

install_webkit() {
  has_command WebKitWebDriver || install_debian_package webkit2gtk-driver
  has_command Xvfb || install_debian_package xvfb
}

case $1 in
  build)
    install_wasm_target
    install_npm_packages
    install_cargo_binary trunk trunk "$TRUNK_VERSION"
    # The CLI version must equal the crate version.
    install_cargo_binary wasm-bindgen wasm-bindgen-cli \
      "$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)"
    ;;
  test)
    install_chromium_and_firefox
    install_webkit
    install_program hugo
    install_program shellcheck
    install_python_packages linters scripts/linters.txt
    ;;
  bench)
    install_chromium_and_firefox
    install_python_packages python bench/requirements.txt
    ;;
esac

# shellcheck shell=bash
# Finds or installs the tools that ./dev needs. A tool on PATH is always preferred. The others are installed in a cache
# directory that all clones share.

MIN_RUST_VERSION=1.100
MIN_NODE_VERSION=26
WASM_TARGET=wasm32-unknown-unknown
# The newest Rust for which conda-forge has the wasm target.
FALLBACK_RUST_VERSION=1.96.0
# Behind some proxies, `rustup target add` neither succeeds nor fails.
RUSTUP_TIMEOUT_SECONDS=30
# The command must have exactly the version of the crate.
WASM_BINDGEN_VERSION=$(awk -F'"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)

CARGO_DIRECTORY=${CARGO_HOME:-$HOME/.cargo}
CACHE_DIRECTORY=${XDG_CACHE_HOME:-$HOME/.cache}/schedlab
WASM_BINDGEN_DIRECTORY=$CACHE_DIRECTORY/wasm-bindgen-$WASM_BINDGEN_VERSION
FALLBACK_RUST_DIRECTORY=$CACHE_DIRECTORY/rust-$FALLBACK_RUST_VERSION

PATH=$WASM_BINDGEN_DIRECTORY/bin:$PATH:$CARGO_DIRECTORY/bin
for package in trunk wasm-pack binaryen; do
  PATH=$PATH:$CACHE_DIRECTORY/$package/bin
done
export PATH

log_step() {
  printf '\n==> %s\n' "$*" >&2
}

# exit_with_error LINE...
exit_with_error() {
  printf '%s\n' '' "$@" >&2
  exit 1
}

has_command() {
  command -v "$1" >/dev/null
}

# run_with_timeout SECONDS COMMAND...
# macOS has no timeout(1).
run_with_timeout() {
  local deadline=$((SECONDS + $1))
  "${@:2}" &
  local process_id=$!
  while kill -0 "$process_id" 2>/dev/null; do
    if ((SECONDS >= deadline)); then
      kill "$process_id"
      break
    fi
    sleep 1
  done
  wait "$process_id" 2>/dev/null
}

# install_from_conda_forge DIRECTORY PACKAGE...
install_from_conda_forge() {
  log_step "Installing ${*:2} from conda-forge in $1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
  hash -r
}

# install_with_cargo DIRECTORY CRATE[@VERSION]
install_with_cargo() {
  log_step "Compiling $2 into $1. This takes a few minutes, once."
  # Light optimization saves minutes of compilation, and these tools run for seconds.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo install --locked --root "$1" "$2"
  hash -r
}

get_rust_version() {
  rustc --version | cut -d' ' -f2
}

require_rust() {
  has_command cargo || exit_with_error "Rust is not on PATH. Install it from https://rustup.rs and run this again."
  local version
  version=$(get_rust_version)
  if (($(cut -d. -f2 <<<"$version") < ${MIN_RUST_VERSION#1.})); then
    exit_with_error "Schedlab requires Rust $MIN_RUST_VERSION or later, but PATH has $version. Run: rustup update"
  fi
}

has_wasm_target() {
  [[ -d $(rustc --print target-libdir --target "$WASM_TARGET") ]]
}

# A failure is recorded, so that only the first run waits for the timeout.
try_adding_wasm_target() {
  local failure_marker
  failure_marker=$CACHE_DIRECTORY/no-wasm-target-for-rust-$(get_rust_version)
  if [[ -e $failure_marker ]] || ! has_command rustup; then return 1; fi
  log_step "Adding the $WASM_TARGET target, with a timeout of $RUSTUP_TIMEOUT_SECONDS s"
  if run_with_timeout "$RUSTUP_TIMEOUT_SECONDS" rustup target add "$WASM_TARGET" && has_wasm_target; then return; fi
  mkdir -p "$CACHE_DIRECTORY"
  touch "$failure_marker"
  return 1
}

# Sets WASM_PATH to a PATH whose Rust has the wasm target.
require_wasm_rust() {
  if [[ -n ${WASM_PATH:-} ]]; then return; fi
  require_rust
  if has_wasm_target || try_adding_wasm_target; then
    WASM_PATH=$PATH
    return
  fi
  local cause advice="To add it, run: rustup target add $WASM_TARGET"
  cause="Rust $(get_rust_version) has no $WASM_TARGET target"
  if [[ ! -d $FALLBACK_RUST_DIRECTORY/lib/rustlib/$WASM_TARGET ]]; then
    has_command micromamba || exit_with_error "$cause. $advice"
    install_from_conda_forge "$FALLBACK_RUST_DIRECTORY" \
      "rust=$FALLBACK_RUST_VERSION" "rust-std-$WASM_TARGET=$FALLBACK_RUST_VERSION"
  fi
  log_step "$cause, so the wasm steps use Rust $FALLBACK_RUST_VERSION from conda-forge. $advice"
  WASM_PATH=$FALLBACK_RUST_DIRECTORY/bin:$PATH
}

# run_with_wasm_rust COMMAND...
run_with_wasm_rust() {
  require_wasm_rust
  PATH=$WASM_PATH "$@"
}

# require_tool NAME
# NAME is that of the command, the conda-forge package and the crate.
require_tool() {
  if has_command "$1"; then
    return
  elif has_command micromamba; then
    install_from_conda_forge "$CACHE_DIRECTORY/$1" "$1"
  else
    install_with_cargo "$CACHE_DIRECTORY/$1" "$1"
  fi
}

# Without micromamba, Trunk downloads wasm-opt itself.
require_wasm_opt() {
  if ! has_command wasm-opt && has_command micromamba; then
    install_from_conda_forge "$CACHE_DIRECTORY/binaryen" binaryen
  fi
}

require_wasm_bindgen() {
  if ! has_command wasm-bindgen || [[ $(wasm-bindgen --version | cut -d' ' -f2) != "$WASM_BINDGEN_VERSION" ]]; then
    install_with_cargo "$WASM_BINDGEN_DIRECTORY" "wasm-bindgen-cli@$WASM_BINDGEN_VERSION"
  fi
}

has_node() {
  has_command npm && (($(node -p 'parseInt(process.versions.node)') >= MIN_NODE_VERSION))
}

# require_node_modules DIRECTORY
require_node_modules() {
  has_node || exit_with_error "This command requires Node.js $MIN_NODE_VERSION or later, with npm." \
    "Install it from https://nodejs.org and run this again."
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    (cd "$1" && npm ci)
  fi
}

# install_browser REQUIREMENT DEBIAN_PACKAGE...
# System packages are installed only where that needs no password, as in a container.
install_browser() {
  if ((EUID != 0)) || ! has_command apt-get; then
    exit_with_error "The browser tests require $1." \
      "  Debian:  sudo apt-get install chromium chromium-driver firefox-esr" \
      "  macOS:   brew install --cask google-chrome chromedriver firefox" \
      "For a browser that is not on PATH, set CHROME or FIREFOX to its full path."
  fi
  log_step "Installing ${*:2}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${@:2}"
}

require_chromium() {
  node scripts/chromium.js >/dev/null 2>&1 || install_browser "Chromium or Chrome" chromium
}

require_chromedriver() {
  has_command chromedriver ||
    install_browser "ChromeDriver, and Chromium or Chrome of the same version" chromium chromium-driver
}

require_firefox() {
  node scripts/firefox.js >/dev/null 2>&1 || install_browser Firefox firefox-esr
}

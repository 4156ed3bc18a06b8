#!/bin/sh
# Builds the site in dist/web, after setting up the tools that it needs in the target folder.
# With the argument `lint`, it runs clippy for the browser instead.
set -eu
cd "$(dirname "$0")/.."
folder=${CARGO_TARGET_DIR:-$PWD/target}
triple=wasm32-unknown-unknown

has_target() {
    [ -d "$(rustc --print sysroot)/lib/rustlib/$triple" ]
}

# Rust's library for the browser comes from rustup or, where that can fetch nothing, with a whole
# toolchain from conda-forge, which does not have it for Rust 1.95.
set_up_rust() {
    PATH=$folder/web-rust/bin:$PATH
    if has_target || rustup target add $triple 2>/dev/null; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "The browser's build needs Rust's target for it: rustup target add $triple" >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$folder/web-rust" --channel conda-forge \
        rust=1.96 rust-std-$triple=1.96
}

# The tool must be of the same version as the library in the program.
set_up_bindgen() {
    PATH=$folder/web-tools/bin:$PATH
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
        cargo install wasm-bindgen-cli --version "$version" --locked --debug --bin wasm-bindgen \
            --root "$folder/web-tools" --target-dir "$folder/web-tools/build"
        rm -r "$folder/web-tools/build"
    fi
}

web_cargo() {
    command=$1
    shift
    CARGO_TARGET_DIR=$folder/web-build RUSTFLAGS="-C target-feature=+simd128" \
        cargo "$command" --locked --lib --features standalone --target $triple --profile web "$@"
}

set_up_rust
if [ "${1:-}" = lint ]; then
    web_cargo clippy -- -D warnings
    exit
fi
set_up_bindgen

web_cargo rustc --crate-type cdylib
program=$folder/web-build/program
wasm-bindgen --target web --no-typescript --remove-name-section --remove-producers-section \
    --out-dir "$program" "$folder/web-build/$triple/web/sugarfall.wasm"

rm -rf dist/web
python3 -B web/assemble.py "$program" dist/web
tools/licences.sh $triple dist/web/licenses
echo "The site is in dist/web."

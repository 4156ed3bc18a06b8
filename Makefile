TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
EXE := $(if $(filter Windows_NT,$(OS)),.exe)
DIST := sugarfall-$(VERSION)-$(shell rustc --print host-tuple)
SHIPPED := --release --locked --features standalone

need = @command -v $(1) >/dev/null || { echo "make $@ needs $(1): $(2)" >&2; exit 1; }

.PHONY: run test lint bench dist android ios check-mobile

run:
	@tools/packages.sh build play
	cargo run $(SHIPPED)

test:
	@tools/packages.sh build play test
	cargo test --locked --no-fail-fast

lint:
	@tools/packages.sh build lint
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --no-default-features -- -D warnings
	shellcheck .ci/run tools/*.sh
	python3 -m venv $(TARGET_DIR)/venv
	$(TARGET_DIR)/venv/bin/pip install --quiet -r tools/sound/requirements.txt
	$(TARGET_DIR)/venv/bin/ruff check --no-cache tools/sound
	$(TARGET_DIR)/venv/bin/ruff format --no-cache --check tools/sound
	$(TARGET_DIR)/venv/bin/mypy --strict --cache-dir $(TARGET_DIR)/mypy tools/sound
	$(TARGET_DIR)/venv/bin/python -B tools/sound/measure.py >/dev/null

bench:
	@tools/packages.sh build play test
	cargo build $(SHIPPED) --bin sugarfall --example bench-commands --example bench-game
	@wc -c $(TARGET_DIR)/release/sugarfall$(EXE)
	$(TARGET_DIR)/release/examples/bench-commands
	if [ -z "$$DISPLAY" ] && command -v xvfb-run; then set -- xvfb-run -a -s "-screen 0 1280x1024x24"; fi; \
		"$$@" $(TARGET_DIR)/release/examples/bench-game

dist:
	@tools/packages.sh build
	cargo build $(SHIPPED)
	rm -rf dist/$(DIST)
	mkdir -p dist/$(DIST)/licenses
	cp $(TARGET_DIR)/release/sugarfall$(EXE) README.md packaging/sugarfall.desktop dist/$(DIST)
	cp assets/brand/icon.svg dist/$(DIST)/sugarfall.svg
	cp LICENSE-* assets/fonts/*-OFL.txt dist/$(DIST)/licenses
	cargo tree --locked --features standalone -e normal --prefix none -f '{p}: {l}' | sed 's/ ([^)]*):/:/; s/ (\*)$$//' | sort -u > dist/$(DIST)/licenses/libraries.txt
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)

android:
	$(call need,cargo-ndk,cargo install cargo-ndk)
	$(call need,gradle,Gradle 8.11 or later with JDK 17)
	@test -d "$(ANDROID_HOME)" || { echo "make android needs the Android SDK and NDK: set ANDROID_HOME" >&2; exit 1; }
	rustup target add aarch64-linux-android
	cargo ndk --target arm64-v8a --platform 26 rustc --lib $(SHIPPED) --crate-type cdylib -- -C link-arg=-Wl,-z,max-page-size=16384
	mkdir -p mobile/android/app/src/main/jniLibs/arm64-v8a
	cp $(TARGET_DIR)/aarch64-linux-android/release/libsugarfall.so mobile/android/app/src/main/jniLibs/arm64-v8a
	gradle -p mobile/android assembleDebug assembleRelease

ios:
	$(call need,xcodebuild,Xcode on a Mac)
	rustup target add aarch64-apple-ios
	IPHONEOS_DEPLOYMENT_TARGET=14.0 cargo rustc --lib $(SHIPPED) --target aarch64-apple-ios --crate-type staticlib
	mkdir -p mobile/ios/lib
	cp $(TARGET_DIR)/aarch64-apple-ios/release/libsugarfall.a mobile/ios/lib
	xcodebuild -project mobile/ios/Sugarfall.xcodeproj -target Sugarfall -configuration Release -sdk iphoneos CODE_SIGNING_ALLOWED=NO

# Nothing is linked, so no SDK is needed: the C compiler is a no-op and the SDK an empty folder.
check-mobile:
	@test -d "$$(rustc --print sysroot)/lib/rustlib/src" || { echo "make check-mobile needs the standard library's source: rustup component add rust-src" >&2; exit 1; }
	mkdir -p $(TARGET_DIR)/no-sdk
	RUSTC_BOOTSTRAP=1 TARGET_CC=true TARGET_AR=true SDKROOT=$(abspath $(TARGET_DIR)/no-sdk) IPHONEOS_DEPLOYMENT_TARGET=14.0 \
		cargo clippy --locked --lib -Zbuild-std --target aarch64-linux-android --target aarch64-apple-ios -- -D warnings

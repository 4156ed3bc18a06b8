TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
EXE := $(if $(filter Windows_NT,$(OS)),.exe)
HOST := $(shell rustc --print host-tuple)
WINDOWS := x86_64-pc-windows-gnu
SHIPPED := --release --locked --features standalone
XVFB_RUN := xvfb-run -a
GRADLE_VERSION := $(shell sed -n 's/.*gradle-\(.*\)-bin.zip/\1/p' mobile/android/gradle/wrapper/gradle-wrapper.properties)
ANDROID_OUTPUTS := mobile/android/app/build/outputs

need = @command -v $(1) >/dev/null || { echo "make $@ needs $(1): $(2)" >&2; exit 1; }
need_rust_src = @test -d "$$(rustc --print sysroot)/lib/rustlib/src" || { echo "make $@ needs the standard library's source: rustup component add rust-src" >&2; exit 1; }

.PHONY: run test lint bench dist android ios check-mobile check-windows check-arm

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
	shellcheck .ci/run tools/*.sh web/*.sh
	python3 -m venv $(TARGET_DIR)/venv
	$(TARGET_DIR)/venv/bin/pip install --quiet -r tools/sound/requirements.txt
	$(TARGET_DIR)/venv/bin/ruff check --no-cache tools web/assemble.py
	$(TARGET_DIR)/venv/bin/ruff format --no-cache --check tools web/assemble.py
	$(TARGET_DIR)/venv/bin/mypy --strict --cache-dir $(TARGET_DIR)/mypy tools/sound tools/windows web/assemble.py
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
	tools/archive.sh $(HOST) $(TARGET_DIR)/release/sugarfall$(EXE) dist

# Any Gradle can fetch the version that the Android plugin works with, as long as it does so in an
# empty project.
android:
	$(call need,cargo-ndk,cargo install cargo-ndk)
	$(call need,gradle,Gradle with JDK 17 or 21)
	@test -d "$(ANDROID_HOME)" || { echo "make android needs the Android SDK and NDK: set ANDROID_HOME" >&2; exit 1; }
	rustup target add aarch64-linux-android
	cargo ndk --target arm64-v8a --platform 26 rustc --lib $(SHIPPED) --crate-type cdylib -- -C link-arg=-Wl,-z,max-page-size=16384
	mkdir -p mobile/android/app/src/main/jniLibs/arm64-v8a
	cp $(TARGET_DIR)/aarch64-linux-android/release/libsugarfall.so mobile/android/app/src/main/jniLibs/arm64-v8a
	mkdir -p $(TARGET_DIR)/gradle dist
	touch $(TARGET_DIR)/gradle/settings.gradle
	gradle -p $(TARGET_DIR)/gradle wrapper --gradle-version $(GRADLE_VERSION)
	$(TARGET_DIR)/gradle/gradlew -p mobile/android assembleDebug bundleRelease
	cp $(ANDROID_OUTPUTS)/apk/debug/app-debug.apk dist/sugarfall-$(VERSION)-android-debug.apk
	cp $(ANDROID_OUTPUTS)/bundle/release/app-release.aab dist/sugarfall-$(VERSION)-android-unsigned.aab

ios:
	$(call need,xcodebuild,Xcode on a Mac)
	rustup target add aarch64-apple-ios
	IPHONEOS_DEPLOYMENT_TARGET=14.0 cargo rustc --lib $(SHIPPED) --target aarch64-apple-ios --crate-type staticlib
	mkdir -p mobile/ios/lib
	cp $(TARGET_DIR)/aarch64-apple-ios/release/libsugarfall.a mobile/ios/lib
	echo "MARKETING_VERSION = $(VERSION)" > mobile/ios/lib/Version.xcconfig
	xcodebuild -project mobile/ios/Sugarfall.xcodeproj -target Sugarfall -configuration Release -sdk iphoneos CODE_SIGNING_ALLOWED=NO
	rm -rf mobile/ios/build/Payload dist/*.ipa
	mkdir -p mobile/ios/build/Payload dist
	cp -R mobile/ios/build/Release-iphoneos/Sugarfall.app mobile/ios/build/Payload
	cd mobile/ios/build && zip -qr "$(CURDIR)/dist/sugarfall-$(VERSION)-ios-unsigned.ipa" Payload

# Nothing is linked, so no SDK is needed: the C compiler is a no-op and the SDK an empty folder.
check-mobile:
	$(need_rust_src)
	mkdir -p $(TARGET_DIR)/no-sdk
	RUSTC_BOOTSTRAP=1 TARGET_CC=true TARGET_AR=true SDKROOT=$(abspath $(TARGET_DIR)/no-sdk) IPHONEOS_DEPLOYMENT_TARGET=14.0 \
		cargo clippy --locked --lib -Zbuild-std --target aarch64-linux-android --target aarch64-apple-ios -- -D warnings

# This and check-arm build the standard library from its source, so they need no target from rustup.
# RANDR is off because Xvfb's has no refresh rate, without which winit panics under Wine.
check-windows:
	@tools/packages.sh build windows
	$(call need,x86_64-w64-mingw32-gcc,MinGW-w64)
	$(call need,wine,Wine 8 or later)
	$(need_rust_src)
	RUSTC_BOOTSTRAP=1 CARGO_PROFILE_CROSS_PANIC=abort \
		cargo build --locked --features standalone --profile cross --target $(WINDOWS) -Zbuild-std=std,panic_abort
	archive=$$(tools/archive.sh $(WINDOWS) $(TARGET_DIR)/$(WINDOWS)/cross/sugarfall.exe $(TARGET_DIR)/check-windows) && \
		$(XVFB_RUN) -s "-screen 0 1400x900x24 -noreset -extension RANDR" python3 -B tools/windows/check.py "$$archive"

# Emulation is slow, so the rules are optimised a little, and the tests that play thousands of games are left out.
check-arm:
	@tools/packages.sh build arm
	$(call need,aarch64-linux-gnu-gcc,a C compiler for 64-bit ARM)
	$(call need,qemu-aarch64,QEMU's user-mode emulator)
	$(need_rust_src)
	RUSTC_BOOTSTRAP=1 CARGO_PROFILE_CROSS_OPT_LEVEL=1 SUGARFALL_MUTATIONS=100 \
		CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
		CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
		cargo test --locked --no-default-features --lib --test rules --profile cross --target aarch64-unknown-linux-gnu -Zbuild-std \
		-- --skip bots:: --skip campaign:: --skip solving:: --skip tuning::

include web/web.mk

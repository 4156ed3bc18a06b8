#!/bin/sh
# tools/archive.sh TARGET PROGRAM FOLDER
# Packs a program that was built for TARGET as that system's players expect it, with its licences.
# It writes the archive in FOLDER, and prints its path.
set -eu
target=$1 program=$2 folder=$3
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
name=sugarfall-$version-$target
contents=$folder/$name

make_zip() {
    rm -f "$contents.zip"
    if [ "${OS:-}" = Windows_NT ]; then
        # Windows has no `zip`, but its own `tar` writes one.
        (cd "$folder" && "$SYSTEMROOT/System32/tar.exe" -a -cf "$name.zip" "$name")
    else
        (cd "$folder" && zip -qr "$name.zip" "$name")
    fi
    echo "$contents.zip"
}

rm -rf "$contents"
mkdir -p "$contents"
cp README.md "$contents"

case $target in
    *-windows-*)
        cp "$program" "$contents/sugarfall.exe"
        tools/licences.sh "$target" "$contents/licenses"
        make_zip
        ;;
    *-apple-darwin)
        app=$contents/Sugarfall.app
        mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources"
        cp "$program" "$app/Contents/MacOS/sugarfall"
        cp packaging/macos/Sugarfall.icns "$app/Contents/Resources"
        sed "s/@VERSION@/$version/" packaging/macos/Info.plist > "$app/Contents/Info.plist"
        tools/licences.sh "$target" "$app/Contents/Resources/licenses"
        # The linker signs only the program. A downloaded app that is not signed as a whole is
        # called damaged, and cannot be opened at all. This signature needs no identity.
        if [ "$(uname)" = Darwin ]; then
            codesign --force --sign - "$app" >&2
        fi
        make_zip
        ;;
    *)
        cp "$program" packaging/linux/sugarfall.desktop "$contents"
        cp assets/brand/icon.svg "$contents/sugarfall.svg"
        tools/licences.sh "$target" "$contents/licenses"
        tar -C "$folder" -czf "$contents.tar.gz" "$name"
        echo "$contents.tar.gz"
        ;;
esac

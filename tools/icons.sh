#!/bin/sh
# Draws the icons for Windows and macOS again, from assets/brand/icon.svg. They are kept in the
# repository, so that a build needs none of these tools.
set -eu
cd "$(dirname "$0")/.."
tools/packages.sh icons
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# draw NAME MARGIN SIZE...: the icon as a rounded square, with a margin out of 1,024 on each side.
draw() {
    name=$1 margin=$2
    shift 2
    side=$((1024 - 2 * margin))
    square="x='$margin' y='$margin' width='$side' height='$side'"
    cat > "$work/$name.svg" <<SVG
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 1024">
<clipPath id="corners"><rect $square rx="$((side * 9 / 40))"/></clipPath>
<image href="picture.png" $square clip-path="url(#corners)"/>
</svg>
SVG
    for size in "$@"; do
        rsvg-convert --width "$size" --output "$work/$name-$size.png" "$work/$name.svg"
    done
}

rsvg-convert --width 1024 --output "$work/picture.png" assets/brand/icon.svg

draw windows 0 16 24 32 48 64
draw large 0 256
icotool --create --output packaging/windows/sugarfall.ico "$work"/windows-*.png --raw "$work/large-256.png"

# An icon in the Dock leaves a tenth of its side clear all round.
draw macos 100 16 32 128 256 512
png2icns packaging/macos/Sugarfall.icns "$work"/macos-*.png >/dev/null

#!/bin/sh
# Installs the Debian or Ubuntu packages that the named jobs lack.
# Other systems need none, or name them differently; see docs/building.md.
set -eu
command -v apt-get >/dev/null || exit 0

missing=""
for job in "$@"; do
    case $job in
        build) packages="build-essential pkg-config libasound2-dev libudev-dev" ;;
        play) packages="libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libwayland-client0" ;;
        test) packages="xvfb xauth xdotool libfontconfig1 fonts-dejavu-core weston libegl1 libegl-mesa0 libgl1-mesa-dri libwayland-egl1" ;;
        lint) packages="shellcheck python3-venv" ;;
        web) packages="build-essential python3" ;;
        browser) packages="chromium" ;;
        windows) packages="gcc-mingw-w64-x86-64-win32 wine wine64 libvulkan1 mesa-vulkan-drivers xvfb xauth xdotool imagemagick zip python3" ;;
        arm) packages="gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user" ;;
        icons) packages="librsvg2-bin icoutils icnsutils" ;;
        *) echo "unknown job: $job" >&2; exit 2 ;;
    esac
    for package in $packages; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
done
[ -n "$missing" ] || exit 0

echo "Installing the missing system packages:$missing"
as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}
as_root apt-get update -qq
# shellcheck disable=SC2086 # One word a package.
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing

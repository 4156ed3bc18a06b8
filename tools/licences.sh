#!/bin/sh
# tools/licences.sh TARGET FOLDER
# Fills a folder with the licences of the game, its fonts, and the libraries in its build for TARGET.
set -eu
target=$1 folder=$2

mkdir -p "$folder"
cp LICENSE-* assets/fonts/*-OFL.txt "$folder"
libraries=$(cargo tree --locked --target "$target" --features standalone -e normal --prefix none -f '{p}: {l}')
echo "$libraries" | sed 's/ ([^)]*):/:/; s/ (\*)$//' | sort -u > "$folder/libraries.txt"

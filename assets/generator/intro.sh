#!/usr/bin/env bash
# Remakes assets/video/intro.avi with the game itself: a seeded race, filmed from its replay.
# Run `./run build` first. Arguments go to chicane. The file must stay under 2 MB.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch

build/bin/chicane-server --fast --bots 12 --laps 1 --seed 3 --time dusk --record-dir "$scratch"
build/bin/chicane replay "$scratch"/*.chr --at 4 --seconds 7.5 --size 1024x576 --quality high \
    --set Graphics.Hud=off --set Video.FrameRate=30 --set Video.Compression=27 \
    --video assets/video/intro.avi "$@"

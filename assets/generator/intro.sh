#!/usr/bin/env bash
# Remakes assets/video/intro.avi with the game itself: a seeded race, filmed from its replay.
# Run `./run build` first. Arguments go to chicane. The file must stay under 2 MB.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch

build/bin/chicane-server --fast --track alpine --bots 12 --laps 1 --seed 3 --record-dir "$scratch"
build/bin/chicane replay "$scratch"/*.chr --at -0.5 --seconds 7.5 --follow Raven --camera chase \
    --size 960x540 --quality high --set Graphics.Hud=off --set Video.FrameRate=30 \
    --set Video.BlurSamples=3 --set Video.Compression=27 --video assets/video/intro.avi "$@"

#!/usr/bin/env bash
# Measures the viewer for docs/performance.md. Needs Xvfb and xdotool:
#   xvfb-run -s '-screen 0 1280x720x24' common/viewer/measure.sh
set -euo pipefail
cd "$(dirname "$0")/../.."
cargo build --quiet -p ex04-phong
work=$(mktemp -d)
cp ex04-phong/solution/phong.* "$work"
# With LIGHTKIT_TRACE, the viewer prints the size and the time of each new picture that it shows.
LIGHTKIT_TRACE=1 MESA_SHADER_CACHE_DIR="$work/cache" target/debug/ex04-phong --shaders "$work" >>"$work/printed" 2>>"$work/trace" &
viewer=$!
trap 'kill $viewer; rm -rf "$work"' EXIT
sleep 5

for save in $(seq 10); do
    : >"$work/trace"
    saved=$(date +%s%3N)
    sed "s/vec4(color, 1.0)/vec4(color * 0.${save}1, 1.0)/" ex04-phong/solution/phong.frag >"$work/phong.frag"
    sleep "3.0$save"
    awk -v saved="$saved" '{ print $NF - saved; exit }' "$work/trace"
done | sort -n | awk '{ ms[NR] = $1 } END { print "save to picture: median " ms[5] " ms, slowest " ms[10] " ms" }'

# Two slips that no rubric lists. Each save differs, so that the driver has nothing cached.
for save in $(seq 10); do
    : >"$work/printed"
    saved=$(date +%s%3N)
    sed "s/normalize(N)/N/; s/nDotL \* Light.Ld/0.${save}1 * nDotL * Light.Ld/" ex04-phong/solution/phong.frag >"$work/phong.frag"
    until grep -q ': slip: ' "$work/printed"; do sleep 0.01; done
    echo $(($(date +%s%3N) - saved))
    sleep 1
done | sort -n | awk '{ ms[NR] = $1 } END { print "save to findings: median " ms[5] " ms, slowest " ms[10] " ms" }'

for mode in Mine:38 'Side by side:170' Wipe:250 Difference:325; do
    xdotool mousemove "${mode#*:}" 25 sleep 0.2 click 1 sleep 0.5 mousemove 100 400 sleep 0.2 mousedown 1
    : >"$work/trace"
    # shellcheck disable=SC2046
    xdotool $(for x in $(seq 101 700); do echo mousemove "$x" 400 sleep 0.008; done)
    awk -v mode="${mode%:*}" 'NR == 1 { first = $NF } { last = $NF; size = $2 $3 }
        END { printf "orbit, %s: %.0f pictures a second, last at %s\n", mode, 1000 * (NR - 1) / (last - first), size }' "$work/trace"
    xdotool mouseup 1
done

sleep 2
ticks() { for id in $viewer $(pgrep -P $viewer); do cat "/proc/$id/stat"; done | awk '{ sum += $14 + $15 } END { print sum }'; }
before=$(ticks)
sleep 10
echo "idle: $(($(ticks) - before)) of $((10 * $(getconf CLK_TCK))) clock ticks of one core, workers included"

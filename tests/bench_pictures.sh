#!/bin/sh
# bench_pictures.sh [BUILD]: the processor time and memory that a photo of 5 and of 50 megapixels
# costs. It needs ImageMagick and GNU time.
set -eu
PATH=$(cd "${1:-build}/steps" && pwd):$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

convert -size 400x300 gradient:gray95-gray60 -fill none -stroke navy -strokewidth 4 \
    -draw 'polyline 150,70 250,70 190,240' -attenuate 0.3 +noise Gaussian photo.png
convert photo.png -scale '2592x1944!' 5.jpg
convert photo.png -scale '8192x6144!' 50.jpg
convert 5.jpg -type TrueColor bmp3:5.bmp
convert 50.jpg -type TrueColor bmp3:50.bmp

# measure FILE COMMAND...: prints seconds and MiB. The first run fills the runtime's kernel cache.
measure() {
    file=$1
    shift
    "$@" "$file" | grep -q '^check: ok'
    env time -f '%U %S %M' -o used "$@" "$file" >/dev/null
    awk '{ printf "%s %s ", $1 + $2, $3 / 1024 }' used
}

printf '%-24s %19s %19s %13s\n' "" "5 megapixels" "50 megapixels" "time, memory"
for ending in jpg bmp; do
    for command in 16_digits '03_convolution -i'; do
        # shellcheck disable=SC2086 # The command has words.
        small=$(measure 5.$ending $command) && large=$(measure 50.$ending $command)
        echo "${command% *} $ending $small $large" | awk '{
            printf "%-20s %s %7.2f s %5d MiB %7.2f s %5d MiB %5.1fx %5.1fx\n",
                $1, $2, $3, $4, $5, $6, $5 / $3, $6 / $4 }'
    done
done

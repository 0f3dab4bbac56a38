# shellcheck shell=sh
# Picture files that other programs wrote.

# Each file of BMP Suite equals one of its reference pictures, or is refused by its feature's name.
test_bmp_suite() {
    needs_outside bmpsuite
    needs_feature PHOTOS
    suite=$OUTSIDE/bmpsuite
    tail -n +2 "$suite/map.tsv" >map
    good=0
    while read -r file references; do
        right=no
        for reference in $references; do
            same picture "$suite/$file" "$suite/ref/$reference" 1.5 >>log 2>&1 && right=yes
        done
        case $right:$file in
        yes:g/*) good=$((good + 1)) ;;
        yes:*) ;;
        no:q/*) refuses 'BMP with .* not supported' 03_convolution -i "$suite/$file" ;;
        *) fail "$file is misread" ;;
        esac
    done <map
    [ $good = 27 ] || fail "$good good files were read, expected 27"
}

test_exif_orientation() {
    needs_feature PHOTOS
    command -v convert >/dev/null || skip "no ImageMagick"
    convert "$SOURCE/data/digits/7.bmp" plain.jpg
    for tag in 1 2 3 4 5 6 7 8; do
        {
            printf '\377\330\377\341\000\042Exif\000\000MM\000\052\000\000\000\010\000\001'
            printf '\001\022\000\003\000\000\000\001\000%b\000\000\000\000\000\000' "\\0$(printf %o $tag)"
            tail -c +3 plain.jpg
        } >tagged.jpg
        convert tagged.jpg -auto-orient -strip upright.png
        passes same picture tagged.jpg upright.png 3
    done
}

test_transparent_background() {
    needs_feature PHOTOS
    command -v convert >/dev/null || skip "no ImageMagick"
    for ink in black white blue '#00000070'; do
        convert -size 90x120 xc:none -fill none -stroke "$ink" -strokewidth 5 \
            -draw 'polyline 20,20 70,20 40,100' ink.png
        passes 16_digits ink.png
        says "^ink.png: 7 "
    done
}

# strokes FILE SIZE WIDTH DRAWING: black lines on white.
strokes() {
    convert -size "$2" xc:white -fill none -stroke black -strokewidth "$3" -draw "$4" "$1"
}

test_layouts() {
    command -v convert >/dev/null || skip "no ImageMagick"
    seven='polyline 60,40 120,40 80,140'
    strokes bold.bmp 88x108 26 'ellipse 44,54 27,37 0,360'
    strokes apart.bmp 1200x200 6 "$seven ellipse 1100,90 30,50 0,360"
    strokes edge.bmp 300x400 6 "$seven fill black rectangle 270,0 300,400"
    strokes dot.bmp 400x400 3 "$seven fill black circle 330,330 330,350"
    strokes lines.bmp 200x330 6 "$seven ellipse 90,220 28,45 0,360"
    convert bold.bmp -negate chalk.bmp
    passes 16_digits --brief ./*.bmp
    for answer in bold:0 chalk:0 apart:70 edge:7 dot:7 lines:7; do
        says "^./${answer%:*}.bmp: ${answer#*:} "
    done
    complains '^note: ./lines.bmp: some ink is not on the line'
}

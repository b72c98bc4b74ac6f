#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

says 0 $'^generation,population\n0,5\n1,6\n2,7$' topolife run r-pentomino -g 2 --format csv
says 0 $'^generation,population\n0,5\n2,7\n3,9$' topolife run r-pentomino -g 3 --every 2 --format csv
says 0 '^8194$' bash -c 'topolife run glider -g 2^40 --format csv | wc -l'
says 0 '^<svg .*<title>Generation 4</title>' topolife run glider -g 4 --format svg
says 0 '^$' topolife run -t moebius:20x5 --soup 0.4 -g 3 --surface --turn 10 --tilt 20 --size 100 --delay 50 -o strip.gif
says 0 '^4$' bash -c "LC_ALL=C grep -aoP '\x21\xf9\x04.\x05' strip.gif | wc -l"
says 0 '"population":5' topolife run glider --window 0..9,0..9 -o glider.png --json
says 0 PNG head -c 4 glider.png
says 0 '^21$' bash -c 'topolife run -t infinite:1d -r W90 --soup 1 --radius 0 -g 2 --format svg | grep -c "<path"'

says 1 'glued edges' topolife run glider -r seeds -g 1e15 --surface -o never.png
says 1 'for a picture .svg' topolife run glider -o never.jpg
says 2 'is for a picture' topolife run glider --surface
says 2 'svg, png, gif, csv' topolife run glider --format jpg
says 2 'both want standard output' topolife run glider --format png --json
says 1 'cannot be written' bash -c 'topolife run glider --format png >/dev/full'
says 1 'cannot be written' bash -c 'ulimit -f 1; topolife run -t torus:99x99 --soup 0.5 -o glider.png'
says 0 PNG head -c 4 glider.png

# libxml2 refuses an attribute of over 10 MB.
needs command -v xmllint
topolife run -t torus:9000x9000 --soup 0.5 --size 4096 -o large.svg
says 0 '^$' xmllint --noout large.svg
(($(stat -c %s large.svg) > 10000000)) || fail "the picture is too small to show that"

#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

says 0 $'^\\*\\*\\*\ngeneration 0, population 3: B3/S23 on infinite' topolife run blinker
says 0 '^generation 0, population 1000000' topolife run -t box:1000x1000 --soup 1
says 0 $'^\\.OO\n\\.\\.\\.$' topolife run blinker --window -1..1,0..1 --alive O --dead . --format text
says 0 $'^generation 0\n\\*\\*\\*\n\ngeneration 1\n\\*\n\\*\n\\*$' topolife run blinker -g 1 --every 1 --format text
says 0 $'^ \\* \\*\n\\* \\*$' topolife run -t box:2x2 -n hex --soup 1 --skewed --format text
[[ $(topolife run glider -g 10 --every 4 --json | grep -o '"generation":[0-9]*' | cut -d: -f2 | xargs) == '0 4 8 10' ]] ||
  fail "--every with --json"

# A run can be saved over its own input and resumed, and the display reads back.
topolife run acorn -t klein:40x30 -g 30 -o state.rle && topolife run state.rle -g 30 -o state.rle
[[ $(topolife run state.rle --format coords) == "$(topolife run acorn -t klein:40x30 -g 60 --format coords)" ]] || fail "resuming"
topolife run -t box:3x2x2x2 --soup 0.5 -o shape.txt
says 0 '"topology":"box:3x2x2x2"' topolife run shape.txt --json

mkfifo pipe
cat pipe >piped &
topolife run glider -o pipe --format rle
wait
says 0 '"population":5' topolife run piped --json
says 0 '^#CXRLE' topolife run glider -o /dev/stdout --format rle
says 1 'cannot be written' bash -c 'topolife run glider --format rle >/dev/full'
says 1 'end it in' topolife run glider -g 1e15 -r seeds -o out.jpg
says 1 'needs a lattice' topolife run -t hyperbolic:7,3 --soup 0.5 --radius 2 -r B1/S -g 99 -o out.txt
says 2 'none is printed' topolife run gun --window 0..9,0..9 -o out.txt
says 0 'too many live cells' topolife run glider -r B0/S -t box:infx5 -g 3 --window 0..9,0..4
says 1 'this world has 3' topolife run 3d-ship -o ship.rle

cp state.rle before.rle
says 1 'cannot be written' bash -c 'ulimit -f 1; topolife run -t torus:500x500 --soup 0.5 -o state.rle'
cmp -s state.rle before.rle || fail "a failed write damaged the file"
[[ -z $(find . -name '.topolife*') ]] || fail "a temporary file was left"

says 0 $'^\\*\\*\\*$' topolife run blinker --dead= --format text
sized() { topolife run -t box:50x50 --soup 0.5 --size "$1" --format svg; }
[[ $(sized 0700) == "$(sized 700)" && $(sized 0800) == "$(sized 800)" ]] || fail "a leading zero changes --size"
says 0 'warning: .*Golly.*these neighbours' topolife run -t torus:20x12 -n hex-rows -r B2/S34 --soup 0.4 -o rows.rle
says 0 'warning: .*Golly.*no grid of this shape' topolife run -t moebius:9x5 --soup 0.4 --format rle

# A run that outgrows the budget still saves the generation that it names.
reached() { grep -o 'generation [0-9]*' | head -n 1 | cut -d' ' -f2; }
generation=$(topolife run glider -r B1/S12 -g 1e6 --max-memory 4M -o big.rle 2>&1 | reached)
says 0 "\"generation\":${generation:-none}," topolife run big.rle --json
says 0 '"generation":2,' topolife run -t torus:1000x1000 --soup .5 -g 2 --engine graph --max-memory 3100K --json

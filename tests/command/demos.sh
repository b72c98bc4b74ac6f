#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

says 0 'generation 112' demo_hex
says 0 $'generation 2\n  [.*] [.*] [.*] [.*]\n' demo_hex --size 4x3 --seed 1 --rule B24/S35H --generations 2
says 0 'generation 96 is generation 0' demo_torus
says 0 'generation 32 is generation 0' demo_torus --size 8
says 0 'home again' demo_torus --size 8x6 --seed 3 --rule highlife
says 0 $'^generation 0\n\\+-{13}\\+.*generation [0-9]+ is generation [0-9]+ again$' demo_nd
says 0 $'^generation 0\n\\|.{4}\\|.{4}\\|\n' demo_nd --size 4x1x2 --seed 2 --rule B2/S
says 0 $'^generation 0\n.{5}\n\n' demo_nd --dimensions 1 --size 5
says 0 'generation 14' demo_custom
says 0 $'\n 40 .*#.*\n120 ' demo_epidemic
says 0 $' 112\n.* 848\n.* 5760\n.* 35936\n.* 178720\n.* 900288\n.* 4333056\n.* 20251648$' demo_orbits
says 0 $'\nsphere +0\\.[01].* 0\\.[3-6].\nhyperbolic .* 0\\.[3-6].$' demo_turing
says 0 $'\nstep 20, mass [1-9][^\n]*\n.*@' demo_lenia --klein --generations 20 -o pond.gif
[[ -s pond.gif ]] || fail "demo_lenia saved no picture"

life='"params": {"R": 2, "T": 1, "b": "2/3", "m": 0.35, "s": 0.07, "kn": 4, "gn": 3}'
cat >flat.json <<END
[{"code": "g", "name": "a heading"},
 {"code": "~g", $life, "cells": ["bo\$2.o\$", "3o!"]},
 {"code": "g", $life, "cells": "2qC2\$X.yO!"},
 {"code": "cut", $life, "cells": "2o"},
 {"code": "high", $life, "cells": "yP!"}]
END
echo "[{\"code\": \"g\", $life, \"cells\": \"o!\"}, {\"code\": \"h\", $life, \"cells\": \"o%o!\"}]" >deep.json
says 0 'step 40, mass 5\.0{10}' demo_lenia flat.json g --size 8x8 --klein --generations 40
says 0 'step 0, mass 1\.4941176471' demo_lenia flat.json g:2 --generations 0
says 1 'sides are \(1, 1, 1\)' demo_lenia deep.json g --size 8x8
says 1 "no animal has the code 'g:3'" demo_lenia flat.json g:3
says 1 "do not end in '!'" demo_lenia flat.json cut
says 1 "'yP', which is no level" demo_lenia flat.json high
says 1 'pond.gif: .*parse error' demo_lenia pond.gif
says 1 'Q23' demo_nd --rule B3/Q23
says 2 'size' demo_hex --size wide
[[ $(demo_torus) != *$'\e'* ]] || fail "a demo sent an escape into a pipe"

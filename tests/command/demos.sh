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
says 1 'Q23' demo_nd --rule B3/Q23
says 2 'size' demo_hex --size wide
[[ $(demo_torus) != *$'\e'* ]] || fail "a demo sent an escape into a pipe"

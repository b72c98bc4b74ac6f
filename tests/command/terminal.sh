#!/usr/bin/env bash
# What `topolife run` does only on a terminal.
. "$(dirname "$0")/../support/checks.sh"
needs command -v script

says 0 $'\e\\[2A' script -qc 'topolife run blinker -g 1 --every 1 --delay 1' /dev/null

script -qfc 'echo $$ >pid; exec topolife run -t torus:500x500 --soup 0.5 -r seeds -g 1e15' screen >/dev/null </dev/null &
eventually grep -qsE 'generation [0-9]+, .* a second, .* s left' screen || fail "no progress was shown"
kill "$(cat pid)"
wait

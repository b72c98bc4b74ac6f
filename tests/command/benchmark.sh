#!/usr/bin/env bash
# That the benchmark runs and reports; never how fast.
. "$(dirname "$0")/../support/checks.sh"

says 0 $'^life-odd-torus\nlife-odd-box\n' benchmark --list life-odd
says 0 '^\{"row":"small-torus","seconds":[0-9].*"peak_bytes":[1-9].*"ratio":[0-9]' benchmark --json --rounds 1 small-torus
says 0 $'\n\\| nd-8\\^6 \\| .* \\| separable sums \\| ' benchmark --rounds 1 --chart chart.svg nd-8
says 0 '^<svg .*nd-8\^6.*<rect' cat chart.svg
says 2 "no row's name" benchmark nothing

printf '#!/bin/sh\necho "100: 7"\n' >wrong-golly
chmod +x wrong-golly
says 1 'the populations differ' benchmark --bgolly ./wrong-golly rule-bosco

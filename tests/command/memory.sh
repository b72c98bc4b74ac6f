#!/usr/bin/env bash
# The whole process keeps to its budget. A sanitiser has memory of its own, so this is left out of those builds.
. "$(dirname "$0")/../support/checks.sh"

limited() { (ulimit -v 2000000 && topolife run "$@"); }
says 1 'budget' limited -t torus:200000x200000 --soup 0.5
says 1 'budget' limited -t geodesic:9000 --soup 0.5
says 0 '"generation":5,' limited -t torus:9000x9000 --soup 0.5 -g 5 --json

# Whatever we write, we read, however well it packs.
topolife run -t box:12000x12000 --soup 1 -o big.cells.gz 2>/dev/null
says 0 '"population":144000000,' topolife run big.cells.gz --json

needs test -x /usr/bin/time

# keeps_to MIB ARGS...: the run ends, or stops at the budget, with a peak of at most 32 MiB more.
keeps_to() {
  local output
  output=$(/usr/bin/time -q -f %M -o peak topolife run "${@:2}" --max-memory "$1M" 2>&1 >/dev/null)
  [[ -z $output || $output == *budget* ]] || fail "${*:2}" "$output"
  (($(<peak) <= ($1 + 32) * 1024)) || fail "${*:2} took $(($(<peak) / 1024)) MiB of $1"
}

awk 'BEGIN { for (i = 0; i < 800000; ++i) print "node" i % 200003, "node" (i * 7919 + int(i / 9)) % 199999 }' >edges
awk 'BEGIN { n = 600
  for (y = 0; y <= n; ++y) for (x = 0; x <= n; ++x) print "v", x, y, 0
  for (y = 0; y < n; ++y) for (x = 1; x <= n; ++x) print "f", y * (n + 1) + x, y * (n + 1) + x + 1, (y + 1) * (n + 1) + x + 1, (y + 1) * (n + 1) + x
}' >mesh.obj
for budget in 32 128; do
  keeps_to $budget -t graph:edges --soup 0.5 -g 2 --json
  keeps_to $budget -t mesh:mesh.obj -n corners --soup 0.5 -g 2 --json
  keeps_to $budget -t hyperbolic:7,3 -r B1/S --soup 0.5 --radius 12 -g 2 --json
  keeps_to $budget -t torus:1500x1500 --soup 0.5 -g 2 --engine light-cone --json
  keeps_to $budget -t torus:1500x1500 --soup 0.5 -g 2 --engine reference --json
  keeps_to $budget --soup 0.5 --radius 400 -r seeds -g 3 --engine sparse --json
  keeps_to $budget -t penrose:11 --soup 0.5 -g 2 --json
  keeps_to $budget -t geodesic:250 --soup 0.5 -g 2 --json
  keeps_to $budget --soup 0.5 --radius 900 -g 50 --engine hashlife --json
done
says 0 '"cells":200003,' topolife run -t graph:edges --soup 0.5 -g 2 --max-memory 128M --json

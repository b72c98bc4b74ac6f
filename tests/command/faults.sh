#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

large=(-t torus:3000x3000 --soup 0.5)
for format in coords rle text png; do
  says 1 'cannot be written' bash -c "set -o pipefail; topolife run ${large[*]} --format $format | head -c 1"
  says 1 'No space left' topolife run glider -o /dev/full --format "$format"
done
says 1 'cannot be written' bash -c 'set -o pipefail; topolife play glider -g 1e9 | head -n 1'

# A kill while the new file is being written leaves the old one, and nothing else.
mkdir saved
topolife run glider -o saved/world.coords
cp saved/world.coords before
topolife run -t torus:9000x9000 --soup 0.5 -o saved/world.coords &
is_writing() { [[ $(ls -l "/proc/$1/fd") == */saved/* ]]; }
eventually is_writing $! || fail "the write never began"
was_nameless=$(find saved -name '.topolife*' | grep -q . || echo yes)
kill -KILL $!
wait $! 2>/dev/null
cmp -s saved/world.coords before || fail "a kill damaged the file"
[[ -z $was_nameless ]] || says 0 '^world.coords$' ls -A saved

# A sanitiser reserves more address space than this allows.
(ulimit -v 2000000 && topolife --version) &>/dev/null || exit 0
limited() { (ulimit -v 2000000 && topolife run "$@"); }
says 1 'budget' limited -t torus:200000x200000 --soup 0.5
says 1 'budget' limited -t geodesic:9000 --soup 0.5
says 0 '"generation":5,' limited -t torus:9000x9000 --soup 0.5 -g 5 --json

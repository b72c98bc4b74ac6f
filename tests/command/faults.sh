#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

large=(-t torus:3000x3000 --soup 0.5)
for format in coords rle text png; do
  says 1 'cannot be written' bash -c "set -o pipefail; topolife run ${large[*]} --format $format | head -c 1"
  says 1 'No space left' topolife run glider -o /dev/full --format "$format"
done
says 1 'cannot be written' bash -c 'set -o pipefail; topolife play glider -g 1e9 | head -n 1'

says 1 'stopped at generation 500000' topolife run gun -g 1e6 --every 500000 -o reached.rle
says 0 '"generation":500000,' topolife run reached.rle --json
topolife run -r B1/S --soup 0.3 -g 9000 --max-memory 100K -o cut.csv 2>/dev/null
says 0 '^$' uniq -d cut.csv
ln -s nowhere/x.rle dangling.rle
says 1 'folder does not exist' topolife run glider -r seeds -g 1e15 -o dangling.rle
echo precious >log
topolife run glider --format rle -o /dev/fd/3 3>>log
says 0 $'^precious\n#CXRLE' cat log
topolife run glider -o zipped.csv.gz
says 0 '0,5' zcat zipped.csv.gz

# A kill while the new file is being written leaves the old one.
mkdir saved
topolife run glider -o saved/world.coords
cp saved/world.coords before
topolife run -t torus:9000x9000 --soup 0.5 -o saved/world.coords &
is_writing() { [[ $(ls -l "/proc/$1/fd") == */saved/* ]]; }
eventually is_writing $! || fail "the write never began"
kill -KILL $!
wait $! 2>/dev/null
cmp -s saved/world.coords before || fail "a kill damaged the file"

# A file that cannot be renamed over, such as one that is mounted by itself, is overwritten; failing that, it is left.
mkdir mounted
topolife run gun -o mounted/world.rle
says 0 'warning: .*busy.*overwritten in place' refusing rename topolife run glider -o mounted/world.rle
says 0 '"population":5,' topolife run mounted/world.rle --json
says 0 '^world.rle$' ls -A mounted
says 1 'saved beside that file instead, as mounted/' refusing rename topolife run acorn -o mounted/new.rle
says 0 '"population":7,' topolife run mounted/.topolife-* --json

# One thread will do.
says 0 '"generation":3,' refusing pthread_create topolife run "${large[@]}" -g 3 --json
says 0 '"generation":3,' refusing pthread_create topolife run "${large[@]}" -g 3 --threads 4 --json
says 0 '"seed":9,' refusing pthread_create topolife run -t torus:9x9 --soup 0.5 --seeds 1..9 --threads 4

# The kill left nothing else, on a file system that has nameless files.
needs python3 -c 'import os; os.open("saved", os.O_TMPFILE | os.O_WRONLY)'
says 0 '^world.coords$' ls -A saved

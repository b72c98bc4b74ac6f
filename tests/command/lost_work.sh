#!/usr/bin/env bash
# Neither a run nor an input is lost to the choice of output.
. "$(dirname "$0")/../support/checks.sh"

# What can be known first is refused first. These runs would never end.
endless=(--soup 0.5 --noise 0.1 -g 1e15)
says 1 'only two states, and the rule has 4' topolife run -t torus:99x99 -r 345/2/4 "${endless[@]}" -o x.cells
says 1 'limit is 2\^24 cells' topolife run -t torus:5000x5000 "${endless[@]}" -o x.txt
says 1 'limit is 2\^24 cells' topolife run -t torus:5000x5000 "${endless[@]}" --format text
says 1 'the array' topolife run gun -t torus:1000000000x1000000000 -g 1e15 -o x.npy
says 0 '^$' ls

# Otherwise the world is saved beside the output, and no file that is there is touched.
echo precious >far.txt.mc
echo precious >far.txt.rle
for output in far.txt far.cells; do
  said=$(topolife run gun -g 1e9 -o $output 2>&1) && fail "$output could not hold that"
  [[ $said =~ saved\ as\ (.*)\ instead ]] || fail "the run was lost: $said"
  says 0 '"generation":1000000000,"population":166666713,' topolife run "${BASH_REMATCH[1]}" --json
done
says 0 $'^precious\nprecious$' cat far.txt.mc far.txt.rle

# keeps FILE PATTERN ARGUMENTS...: the command refuses to save over the file.
keeps() {
  cp "$1" before
  says 1 "$2" topolife "${@:3}" -o "$1"
  cmp -s "$1" before || fail "$1 was replaced"
}
printf 'a,b\nb,c\n' >g.csv
keeps g.csv 'topology or the rule is read from' run -t graph:g.csv --soup 0.5
topolife run -t graph:g.csv --soup 0.5 -o g.coords
keeps g.csv 'topology or the rule is read from' run g.coords
keeps g.csv 'topology or the rule is read from' census -t graph:g.csv --kind xs1_1
printf '@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n' >Still.rule
keeps Still.rule 'topology or the rule is read from' run glider -r Still.rule --format rle
keeps Still.rule 'topology or the rule is read from' run glider -r 'noisy(Still,0.1,0)' -t torus:9x9 --rule-folder . --format rle
printf '0,1,0\n0,1,0\n0,1,0\n' | tee grid.csv >grid.txt
keeps grid.csv 'another kind of file' run grid.csv -g 3
keeps grid.txt 'another kind of file' run grid.txt -g 3
keeps grid.csv 'another kind of file' run - <grid.csv
printf 'x = 9, y = 1, rule = B3/S23:P4,4\n9o!\n' >cut.rle
keeps cut.rle 'cells were left out' run cut.rle

# A file may go on being what it is.
for name in same.txt same.npy same.rle; do
  topolife run glider -t box:8x8 -o $name
  says 0 '^$' topolife run $name -g 4 -o $name
done
keeps same.txt 'another kind of file' run same.txt -r 345/2/4 -g 2

# A line for each seed can go to a file, which keeps those that were done at a signal.
lines=(run -t torus:9x9 --soup 0.4 -g 5)
says 0 '^$' topolife "${lines[@]}" --seeds 1..9 -o lines.json
says 0 '' cmp <(cut -d, -f1-4 lines.json) <(topolife "${lines[@]}" --seeds 1..9 | cut -d, -f1-4)
says 1 'No space left' topolife "${lines[@]}" --seeds 1..9 -o /dev/full
for name in lines.{rle,png,h5}; do says 2 'lines of JSON' topolife "${lines[@]}" --seeds 1..9 -o "$name"; done
mkdir drafts
topolife "${lines[@]}" --seeds 1..1000000000 -o drafts/many.json 2>message &
has_written() { [[ -n $(find "/proc/$1/fd" -lname '*/drafts/*' -exec find -L {} -type f -size +1k ';' 2>/dev/null) ]]; }
eventually has_written $! || fail "no lines were written"
kill -TERM $!
wait $! && fail "an interrupted run ended well"
says 0 "interrupted after $(wc -l <drafts/many.json) seeds" cat message
keeps g.csv 'topology or the rule is read from' run -t graph:./g.csv --soup 0.5 --seeds 1..2

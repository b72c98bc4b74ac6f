#!/usr/bin/env bash
# Objects, the census, and soups in lanes.
. "$(dirname "$0")/../support/checks.sh"

says 0 '^\{"generation":130,.*"settled":130,"objects":\{\}\}$' topolife run diehard --objects --json
says 0 $'from generation 18 it is 1 object\n +1 xq4_153$' topolife run glider -t klein:12x10 -g 18 --objects
says 0 '"settled":null,"objects":null' topolife run gun --objects --limit 500 --json
says 2 'requires --objects' topolife run gun --limit 500

says 0 $'^0 xp2_7:1 xs4_33:2 xs5_253:1 xs6_696:1\n1 ' topolife census --prefix topolife --soups 2 --each
says 0 '^\{"soups":3,"objects":\{"xs4_33":7,.*\},"unsettled":\[\],' topolife census --prefix topolife --soups 3 --json
says 0 ' 4 +5 +4 \(1,1\)c/4 +1  xq4_153' topolife census --prefix topolife --soups 3 -o sheet.svg
says 0 '<svg.*>xq4_153</text>' cat sheet.svg
# Each of these leaves one block, and the second's lies across the seam.
for seed in 20 871; do topolife census -t torus:infx12 --seed $seed --soups 1 -o "block-$seed.svg" >/dev/null; done
says 0 '' cmp block-20.svg block-871.svg
says 0 '' topolife census --prefix topolife --soups 3 --kind xq4_153 -o ship.rle
says 0 '"period":4' topolife run ship.rle --until-cycle --json
says 0 '' topolife census -t penrose:4 -n corners --soups 3 -o sheet.png
says 0 'PNG' head -c 4 sheet.png
says 0 ' 144 grows +796  yl144_1_16_afb5' topolife census --prefix topolife --seed 796 --soups 1 -o growth.svg
says 0 '>yl144_1_16_' cat growth.svg
says 0 '"symmetry":"D8_1"' topolife census --symmetry D8_1 --soups 2 --json --resume eightfold.json
says 1 'its --symmetry was "D8_1", and is now not given' topolife census --resume eightfold.json
says 1 'there is no symmetry' topolife census --symmetry D3
says 1 'no soup left' topolife census --soups 1 --kind xq9_1 -o none.rle
says 2 'say which with --kind' topolife census -o none.rle

topolife census --soups 1e9 --side 6 --each >lines 2>message &
eventually test -s lines
kill -TERM $!
wait $!
says 0 "interrupted after $(wc -l <lines) soups" cat message

topolife census --soups 1e9 --side 6 --resume counts.json --checkpoint 0.01 >/dev/null &
eventually test -s counts.json
kill -KILL $!
wait $!
soups=$(($(grep -oP '^\{"soups":\K[0-9]+' counts.json) + 50))
says 0 '' cmp <(topolife census --soups $soups --side 6 --resume counts.json -o resumed.svg) \
  <(topolife census --soups $soups --side 6 -o whole.svg)
says 0 '' cmp resumed.svg whole.svg
says 1 'counts.json: it is another census: its --side was 6, and is now 7' topolife census --side 7 --resume counts.json
says 1 "has counted $soups soups already" topolife census --soups 3 --side 6 --resume counts.json
printf 'a b\nb c\nc a\n' >links.txt
says 0 '' topolife census -t graph:links.txt --soups 2 --resume graph.json
says 0 '4 soups' topolife census -t graph:./links.txt --soups 4 --resume graph.json
printf 'c d\n' >>links.txt
says 1 'another census' topolife census -t graph:links.txt --resume graph.json
says 1 'RLE holds only lattices' topolife census -t graph:links.txt --soups 1e15 --kind xs1_1 -o one.rle
printf 'n_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,0,0,0,0,0\n' >Lonely.table
says 0 '' topolife census -r Lonely.table --soups 2 --resume table.json
echo 1,1,1,1,1,0 >>Lonely.table
says 1 'another census: its --rule' topolife census -r Lonely.table --resume table.json
cp "$here/saved/1/census.json" released.json
says 0 '' cmp <(topolife census --side 5 --soups 30 --resume released.json) <(topolife census --side 5 --soups 30)
# Version 1 did not count a soup that grows.
cp "$here/saved/1/growth.json" growth.json
growth=(census --prefix topolife --seed 796 --soups 3 --json)
says 0 '^$' cmp <(topolife "${growth[@]}" --resume growth.json) <(topolife "${growth[@]}")
# Version 1 gave some objects on a torus a code of their graph, though they do not go right round.
cp "$here/saved/1/unrolled.json" unrolled.json
unrolled=(census -t torus:20x20 -r B36/S125 --seed 230 --soups 9 --json)
says 0 '^$' cmp <(topolife "${unrolled[@]}" --resume unrolled.json 2>&1) <(topolife "${unrolled[@]}")
says 0 '"xp14_0h51z1":1' cat unrolled.json
# Version 1 had other codes for objects with many twins.
twins=(census -t "graph:$here/saved/1/hub.txt" -r B/S1..300 --soups 20 --json)
for saved in 1 2; do
  cp "$here/saved/$saved/twins.json" twins.json
  says 0 '^$' cmp <(topolife "${twins[@]}" --resume twins.json 2>&1) <(topolife "${twins[@]}")
done
sed -i 's/"version":2/"version":3/' twins.json
says 1 'in version 3' topolife "${twins[@]}" --resume twins.json
head -c 90 counts.json >cut.json
says 1 'cut.json: it is damaged' topolife census --side 6 --resume cut.json

# Naming an engine keeps the soups out of the lanes.
lines() { topolife run --soup 0.4 --seeds 5..104 --until-cycle "$@" | sed 's/"seconds":[^,]*,//'; }
says 0 '^$' diff <(lines -t torus:9x8 -g 60) <(lines -t torus:9x8 -g 60 --engine dense)
says 0 '^$' diff <(lines -t geodesic:2 -r B2/S34) <(lines -t geodesic:2 -r B2/S34 --engine graph)
for thin in cylinder:30x2 box:2x8 box:9x1; do
  says 0 '^$' diff <(lines -t $thin) <(lines -t $thin --engine dense)
done
says 0 '^\{"generation":[0-9]+,"population":8,.*"seed":0,[^}]*\}[^}]*"start":5,' \
  topolife run -t cylinder:30x2 --soup 0.5 --until-cycle --seeds 0..99

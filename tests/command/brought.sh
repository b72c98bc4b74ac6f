#!/usr/bin/env bash
# Graphs, meshes, arrays and rule tables, through the command.
. "$(dirname "$0")/../support/checks.sh"

printf 'a b\nb c\nb a\nc c\n' >edges.txt
says 0 '"cells":3,.*"links":3[,}]' topolife run -t graph:edges.txt --soup 1 --json
says 0 '\(3 cells, 4 links\)' topolife run -t digraph:edges.txt --soup 1

# How a graph was read is saved with the world.
printf '1 2 5\n2 3 7\n3 1 9\n' >square.txt
says 0 'warning: square.txt: .*--as matrix' topolife run -t graph:square.txt --soup 1
says 0 '^$' topolife run -t graph:square.txt --as matrix --soup 1 -o square.coords
says 0 '^\{.*"topology":"graph=matrix:square.txt".*"links":6' topolife run square.coords --json
says 1 'is a way to read a graph' topolife run glider --as matrix
printf 't i j\n20 a b\n40 b c\n' >contacts.txt
says 0 '^$' topolife run -t graph=i,3:contacts.txt --soup 1 -o contacts.coords
says 0 '^\{.*"cells":3,.*"topology":"graph=i,3:contacts.txt"' topolife run contacts.coords --json

# METIS's extension is given to lists of edges too.
printf '3 3\n2 3\n1 3\n1 2\n' >metis.graph
printf '1 2\n2 3\n3 4\n' >edges.graph
printf '6 7\n2 4\n1 3 5\n' >short.graph
says 0 '^\{.*"cells":3,.*"links":3[,}]' topolife run -t graph:metis.graph --soup 1 --json
says 0 'not METIS' topolife run -t graph:edges.graph --soup 1
says 1 'cut short' topolife run -t graph:short.graph --soup 1

printf '0 1 0\n0 0 1\n1 1 1\n' | tee glider.txt >glider.coords
says 0 '^topolife: warning: .*--as grid' topolife run glider.txt
says 0 '^\{"generation":4,"population":5,' topolife run glider.txt --as grid -g 4 --json
says 0 '^\{"generation":0,"population":3,' topolife run glider.coords --json

printf '<graphml><graph><node id="a"/><node id="b"/></graph></graphml>' >pair.xml
says 0 '"cells":2,.*"links":0' topolife run -t graph:pair.xml --soup 1 --json
says 0 '"cells":1,' topolife run -t "mesh:$source_folder/tests/fuzz/seeds/mesh/ply-binary" --soup 1 --json

mkdir tables
printf '@RULE East\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000022\n200000\n@COLORS\n2 1 2 3\n' >tables/East.rule
printf 'x = 1, y = 1, rule = East\nB!\n' >east.rle
says 1 'no "East.rule" in \., .*/usr/share/golly/Rules' topolife run east.rle
says 0 '"min":\[1000000000000,0\].*"hashlife"' topolife run east.rle --rule-folder tables -g 1e12 --json
says 0 '^$' topolife run east.rle -r tables/East.rule -t klein:9x9 -g 2 -o later.coords
rm -r tables
says 0 '"generation":5,"population":1,.*"rule":"East"' topolife run later.coords -g 3 --json
says 0 '#010203' topolife run later.coords --format svg

# A mark that reverses text reaches the terminal neither in a node's name nor in a file's.
mark=$'\xe2\x80\xae'
printf 'a%sb c\n' "$mark" >"re$mark.txt"
for how in '' '--format coords' --json '--format rle' "-r $mark"; do
  topolife run -t "graph:re$mark.txt" --soup 1 $how >shown 2>&1
  says 1 '' grep -q "$mark" shown
done
topolife run -t "graph:re$mark.txt" --soup 1 -o marked.coords
says 0 '"population":2,' topolife run marked.coords --json

#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

# A run with chance resumes from its file alone, and ends where one unbroken run does.
for start in '-t torus:40x30 --soup 0.4 --synchrony 0.9 --noise 0.01' '--soup 0.4 --synchrony 0.7' \
  '-t geodesic:3 --soup 0.4 -r 345/2/4 --noise 0.05' '-t torus:12x12 -n cairo --soup 0.4 -r B2/S12|B1/S3 --synchrony 0.5'; do
  topolife run $start --seed 7 -g 30 -o whole.coords
  topolife run $start --seed 7 -g 11 -o half.coords
  topolife run half.coords -g 19 -o resumed.coords
  topolife run $start --seed 8 -g 30 -o other.coords
  cmp -s whole.coords resumed.coords || fail "$start does not resume exactly"
  cmp -s <(grep -v '#' whole.coords) <(grep -v '#' other.coords) && fail "$start ignores its seed"
done

says 0 '"rule":"noisy\(asynchronous\(B3/S23,0.9,3\),0.25,3\)"' topolife run -t torus:9x9 --soup 0.5 --synchrony 0.9 --noise 0.25 --seed 3 --json
says 0 '"rule":"asynchronous\(B3/S23,0.5,2\)"' topolife run -t torus:9x9 --soup 0.5 --synchrony 0.5 --seeds 1..2
says 0 '"population":1,.*"min":\[7,7\]' bash -c 'echo 0 0 | topolife run - -r M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15 -g 7 --json'
says 0 'Golly would not' topolife run glider -r 'life|highlife' -o turns.rle
says 1 'has its chance already' topolife run half.coords --synchrony 0.5
says 1 'needs a rule with a period' topolife run glider --synchrony 0.5 --until-cycle
says 2 'from 0 to 1' topolife run glider --noise 2
says 2 'from 0 to 1' topolife run glider --synchrony nan
says 2 'requires --soup' topolife run glider --seed 1

says 0 $'^generation,population\n0,9\n1,9$' topolife run -t box:3x3 --soup 1 -r /2/3 -g 1 --format csv
says 0 $'^generation,population,state0,state1,state2\n0,9,0,9,0\n1,9,0,0,9$' topolife run -t box:3x3 --soup 1 -r /2/3 -g 1 --format csv --by-state
says 0 $'\n0,5,,5$' topolife run glider --format csv --by-state
says 2 'for a table' topolife run glider --by-state

#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

says 0 '^\{"generation":1103,"population":116,"cells":null,"seed":null,"background":0,"bounds":\{"min":\[-240,-258\]' \
  topolife run r-pentomino -g 1103 --json
says 0 '"cells":729,"seed":4,.*"topology":"torus:3x3x3x3x3x3".*"engine":"dense","seconds":' topolife run -t torus:3^6 --soup 0.5 --seed 4 --json
says 0 '"engine":"reference"' topolife run glider -g 4 --engine reference --json
says 0 '"generation":1073741824,' topolife run glider -g 2^30 --json
says 0 '"generation":1500000000,' topolife run glider -g 1.5e9 --json
says 0 '"population":19,' topolife run --soup 1 --radius 2 -n hex --json
says 0 '"population":4,' topolife run xs4_33 --json
says 0 '"population":5,' bash -c 'echo "bo\$2bo\$3o!" | gzip | topolife run - --json'

says 0 '"generation":4,.*"cycle":\{"start":0,"period":4,"shift":\[1,1\]\}' topolife run glider --until-cycle --json
says 0 '"generation":50,.*"cycle":null' topolife run acorn --until-cycle -g 50 --json
says 0 'limit of 50 generations' topolife run acorn --until-cycle -g 50

without_time() { sed 's/"seconds":[^,}]*//'; }
topolife run -t torus:12x12 --soup 0.4 --seeds 1..1000 --until-cycle --threads 3 | without_time >many.json
[[ $(grep -o '"seed":[0-9]*' many.json | cut -d: -f2) == $(seq 1000) ]] || fail "the seeds are not in order"
[[ $(sed -n 77p many.json) == "$(topolife run -t torus:12x12 --soup 0.4 --seed 77 --until-cycle --json | without_time)" ]] ||
  fail "a seed among many differs from the same seed alone"

says 0 'highlife +B36/S23' topolife rules
says 0 'moebius:30x20' topolife topologies
says 0 'acorn +B3/S23' topolife patterns

says 2 'give a pattern' topolife run
says 2 'not "-1"' topolife run glider --generations=-1
says 2 'not "1e30"' topolife run glider -g 1e30
says 2 'dense, graph' topolife run glider --engine fast
says 2 'such as -5\.\.5' topolife run glider --window 3x3
says 1 'nowhere.rle' topolife run nowhere.rle
says 1 'the lattice is unbounded' topolife run glider --engine dense
says 1 'budget of 1 MiB' topolife run -t torus:9000x9000 --soup 0.5 --max-memory 1M
says 1 'limit of 128 MiB' bash -c 'yes | head -c 140000000 | gzip | topolife run -'
says 1 'x1b' topolife run glider -r $'\e[2J'

says 1 'limit of 2\^27' topolife run glider -n moore:20000 -g 1
says 1 'limit of 2\^27' topolife run --soup 0.5 -n moore:20000
says 1 'about 7.[0-9]e\+06 cells.*--radius 8 to go on' topolife run -t hyperbolic:8,8 --soup .5
says 1 'more than the memory' topolife run -t hyperbolic:7,3 --soup .5 --radius 60
says 0 'population' topolife run -t hyperbolic:8,8 --soup .5 --radius 3
says 2 'not expected: --generatons' topolife run --soup 0.5 --generatons 3
says 2 'not expected: rnu' topolife rnu

#!/usr/bin/env bash
# topolife-mpi beside topolife: the same output, and nothing lost to a signal or an error.
. "$(dirname "$0")/../support/checks.sh"
needs command -v topolife-mpi
needs command -v mpirun

ranks() { "$here/../support/mpirun" -n "$1" topolife-mpi "${@:2}"; }
untimed() { sed -E 's/"engine":"[a-z]*","seconds":[^,}]*//; s/[a-z]* engine, .* s$//'; }
# Open MPI 5 adds a notice of its own when a rank fails, and at times a complaint that it has lost touch with one.
without_notice() { "$@" 2>&1 | sed '/^-----/,/^-----/d; /PMIX ERROR/d'; return "${PIPESTATUS[0]}"; }
# alike RANKS ARGUMENTS...
alike() {
  topolife "${@:2}" | untimed >one
  ranks "$@" </dev/null | untimed >many
  [[ -s one ]] && cmp -s one many || fail "$1 ranks differ in: ${*:2}" "$(diff one many | head -n 6)"
}
# once STATUS PATTERN RANKS ARGUMENTS...
once() {
  says "$1" "$2" ranks "${@:3}"
  says 0 '^1$' grep -c 'topolife:' <(ranks "${@:3}" 2>&1)
}

alike 3 run -t klein:30x9 --soup 0.4 -g 12 --every 6
alike 5 run -t torus:3x3x3 -r B4/S45 --soup 0.3 --noise 0.1 --seed 2 -g 3 --json
alike 2 run gun -t torus:60x50 -g 99 --format rle
alike 2 run -t torus:900x700 --soup 0.3 -g 9 --format png --size 100
alike 4 run -t box:40x30 -r 345/2/4 --soup 0.3 -g 9 --format csv --by-state
alike 2 run glider -t torus:8x8 --until-cycle --json
says 0 '"population":5,' ranks 3 run - -t torus:20x20 -g 50 --json <<<'bo$2bo$3o!'

alike 3 run -t torus:9x8 --soup 0.4 --seeds 3..40 -g 20
alike 2 run -t torus:6x6 --soup 0.4 --seeds 0..20000 --until-cycle
says 0 '^$' ranks 3 run -t torus:9x8 --soup 0.4 --seeds 3..40 -g 20 -o lines.json
says 0 '' cmp <(untimed <lines.json) <(topolife run -t torus:9x8 --soup 0.4 --seeds 3..40 -g 20 | untimed)
once 1 'No space left' 3 run -t torus:9x8 --soup 0.4 --seeds 3..40 -o /dev/full
alike 3 census --soups 150 --side 6 --each
alike 2 census -t penrose:3 --soups 100 --json

once 2 'takes a number from 1 up' 3 run --soup 0.5 -t torus:9x9 --every 0
once 1 'only a bounded lattice' 3 run glider
once 1 'its folder does not exist' 2 run glider -t torus:9x9 -o absent/a.h5
says 1 "one rank's share of the grid" ranks 2 run --soup 0.5 -t torus:1000000x1000000x1000
# The second rank alone runs out of memory.
large=(run --soup 0.5 -t torus:4000x4000 -g 5)
says 1 '^topolife: [^:]*budget of 100 KiB[^:]*$' \
  without_notice ranks 1 "${large[@]}" : -n 1 topolife-mpi "${large[@]}" --max-memory 100K

# Starts three ranks on a long run, and waits until they have saved it.
start_job() {
  rm -f long.h5
  "$here/../support/mpirun" -n 3 bash -c 'echo $$ >pid.$OMPI_COMM_WORLD_RANK; exec "$@"' - \
    topolife-mpi run "${long[@]}" -g 1e12 -o long.h5 --checkpoint 0.05 2>message &
  eventually test -s long.h5 || fail "no checkpoint was written"
}
# The checkpoint is the world that one process reaches.
check_saved() {
  generation=$(ranks 1 run long.h5 --json | grep -oP '"generation":\K[0-9]+')
  says 0 '' cmp <(ranks 2 run long.h5 -g 3 --format rle) <(topolife run "${long[@]}" -g $((generation + 3)) --format rle)
}
long=(-t torus:64x48 --soup 0.4 --noise 0.01)

start_job
kill -TERM "$(<pid.1)"
wait $! && fail "an interrupted job ended well"
check_saved
says 0 "^topolife: interrupted at generation $generation\$" without_notice cat message

start_job
kill -KILL "$(<pid.2)"
wait $! && fail "the job outlived a rank"
check_saved

cp long.h5 before.h5
# Open MPI 5's files of shared memory would pass this limit first.
TOPOLIFE_OVER_TCP=1 PMIX_MCA_gds=hash says 1 'cannot be written: File too large' "$here/../support/mpirun" -n 2 \
  bash -c 'ulimit -f 8000; exec topolife-mpi run --soup 0 -t torus:10000x10000 -o long.h5'
says 0 '' cmp long.h5 before.h5
says 1 'does not read back' "$here/../support/mpirun" -n 3 env LD_PRELOAD="$build_folder/tests/librefuses_pwrite.so" \
  topolife-mpi run --soup 0.5 -t torus:2000x3000 -o long.h5
says 0 '' cmp long.h5 before.h5
says 0 '^$' find . -name '.topolife*' -newer before.h5

# A checkpoint has the protections of any other save, at a path of any length.
deep=$(printf 'a-long-name/%.0s' {1..40})
mkdir -p "$deep"
echo precious >bystander
ln -s "$PWD/bystander" "$deep/deep.h5.partial"
says 0 '^$' ranks 3 run glider -t torus:9x9 -o "$deep/deep.h5"
chmod 600 "$deep/deep.h5"
ranks 2 run "$deep/deep.h5" -g 4 -o "$PWD/$deep/deep.h5" &
says 0 '^$' ranks 2 run glider -t torus:9x9 -g 4 -o "$deep/deep.h5"
wait $! || fail "two jobs could not save to one file"
says 0 '"population":5,' ranks 1 run "$deep/deep.h5" --json
says 0 '^600$' stat -c %a "$deep/deep.h5"
says 0 '^precious$' cat bystander
says 0 $'^deep.h5\ndeep.h5.partial$' ls -A "$deep"

census=(census --side 5 --json)
ranks 2 "${census[@]}" --soups 70 --resume counts.json >/dev/null
says 0 '' cmp <(ranks 3 "${census[@]}" --soups 200 --resume counts.json) <(topolife "${census[@]}" --soups 200)

# The manual's commands, and twice its batch script, on a small world and with mpirun standing in for srun.
says 0 '' bash -e -c "$(block docs/clusters.md sh | sed "s|^mpirun|$here/../support/mpirun|")"
srun() { ranks 2 "${@:3}"; }
job=$(block docs/clusters.md bash | sed 's/8192/12/g; s/1e6/7/')
says 0 '"generation":7,' eval "$job"
says 0 '"generation":14,' eval "$job"

#!/usr/bin/env bash
# A run that is told to end stops at a whole generation and saves it.
. "$(dirname "$0")/../support/checks.sh"

endless=(-t torus:60x60 --soup 0.5 -r seeds)
generation_in() { topolife run "$1" --json | sed 's/{"generation":\([0-9]*\),.*/\1/'; }
is_under_way() { [[ -s saved.rle && $(generation_in saved.rle) -gt 0 ]]; }

# is_saved_whole START...: the file has the generation that the message names, and the world that belongs to it.
is_saved_whole() {
  local generation
  generation=$(generation_in saved.rle)
  says 0 '' grep -E "at generation $generation(:|\$)" messages
  cmp -s <(topolife run saved.rle --format coords) <(topolife run "$@" -g "$generation" --format coords) ||
    fail "the saved world is not generation $generation of $*"
}

# survives SIGNALS OPTIONS...: the signals arrive together, as the two that `timeout` sends do.
survives() {
  rm -f saved.rle
  topolife run "${endless[@]}" -g 1e15 -o saved.rle --checkpoint 0.05 "${@:2}" >/dev/null 2>messages &
  eventually is_under_way || fail "no checkpoint was saved with ${*:2}"
  for signal in STOP $1 CONT; do kill -s "$signal" $!; done
  wait $!
  [[ $? == 1 ]] || fail "$1 did not end the run with status 1"
  is_saved_whole "${endless[@]}"
}

for signals in INT TERM HUP 'INT TERM HUP'; do survives "$signals"; done
for engine in graph sparse light-cone reference; do survives TERM --engine "$engine"; done
survives INT --until-cycle

# After a kill, the last checkpoint is there to resume.
rm saved.rle
topolife run "${endless[@]}" -g 1e15 -o saved.rle --checkpoint 0.05 &
eventually is_under_way
kill -KILL $!
wait $! 2>/dev/null
echo "at generation $(generation_in saved.rle)" >messages
is_saved_whole "${endless[@]}"

# Checkpoints change neither the result nor the frames.
says 0 '^$' topolife run gun -g 1e15 -o far.mc --checkpoint 1e-9
[[ $(topolife run far.mc --json | cut -d, -f1,2) == "$(topolife run gun -g 1e15 --json | cut -d, -f1,2)" ]] || fail "far.mc"
frames() { topolife run "${endless[@]}" -g 1e6 --every 3e5 --json "$@" | cut -d, -f1,2; }
[[ $(frames -o paused.rle --checkpoint 1e-9) == "$(frames)" ]] || fail "checkpoints changed the frames"
for format in txt npy csv png gif svg; do
  says 2 'format that a run can resume' topolife run gun -t torus:50x50 -g 9 --checkpoint 5 -o "x.$format"
done
says 2 'requires --output' topolife run gun --checkpoint 5
says 2 'seconds above 0' topolife run gun --checkpoint 0 -o x.rle
says 2 'not a pipe' topolife run gun --checkpoint 5 -o /dev/null --format rle

# The reader of the frames goes away, as it does when Ctrl-C reaches a whole pipeline.
topolife run "${endless[@]}" -g 1e15 --every 7 -o saved.rle 2>messages | head -n 200 >/dev/null
is_saved_whole "${endless[@]}"

# A repeat that comes later kills. Here the save waits for ever, on a pipe that nobody reads.
mkfifo unread
topolife run "${endless[@]}" -g 1e15 --every 1e9 -o unread --format rle >frames 2>/dev/null &
eventually test -s frames
is_gone() { ! kill -s TERM "$1" 2>/dev/null; }
eventually is_gone $! || kill -KILL $!
wait $! 2>/dev/null
[[ $? == 143 ]] || fail "a later repeat did not kill"

# An endless world cannot be saved, so the first signal is enough.
topolife run glider -t box:infx5 -r B0/S -g 1e9 --every 1e7 --window 0..9,0..4 >frames 2>/dev/null &
eventually test -s frames
kill -s TERM $!
wait $! 2>/dev/null
[[ $? == 143 ]] || fail "the light cone was not stopped"

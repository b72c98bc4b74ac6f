#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"

says 0 $'^generation 0\n\\*\\*\\*\n\ngeneration 1\n\\*\n\\*\n\\*\ngeneration 1, ' topolife play blinker -g 1
says 0 'generation 100, population' topolife play
says 2 'is for `topolife run`' topolife play --soup 0.5 --seeds 1..2
needs command -v tmux

export LC_ALL=C.UTF-8
terminal() { tmux -u -f /dev/null -S "$scratch/tmux" "$@"; }
tidy_up() { terminal kill-server; }
press() { terminal send-keys "$@"; }
has() { [[ $(terminal capture-pane -p) =~ $1 ]]; }
shows() { eventually has "$1" || fail "the screen never showed: $1" "$(terminal capture-pane -p)"; }

# Runs a command line, and afterwards prints its status and whether the terminal is as it was.
start() { press "clear; before=\$(stty -g); $1; echo status \$? \$([[ \$(stty -g) == \$before ]] && echo restored)" Enter; }
terminal new-session -d -x 90 -y 24 bash --norc

start 'topolife play blinker -t box:5x5 -g 0 -o last.coords'
shows 'generation 0 \| population 3 \| dense \| paused \| \? keys \| 2,2'
shows '· ██████·'
press n
shows 'generation 1 '
shows $'· · ██· ·\n *· · ██· ·\n *· · ██· ·'
press Left Enter
shows 'population 4 .* 1,2'
press o
shows '▄'
press o
shows '⠰|⠸|⢰|⠠|⢀|⠴|⠺|⢴|⡀|⠄|⡇|⠆|⠃|⠇|⠈|⠁'
press o
shows 'at 1:2'
press f
shows '████· ·'
press '?'
shows 'toggle the cell at the cursor'
press '?' Space
shows '16.7/s'
press +
shows '33.3/s'
press - -
shows '8.33/s'
press Space
terminal resize-window -x 7 -y 3
press n
terminal resize-window -x 100 -y 30
shows 'paused \| \? keys \| 2,2'
press r
shows 'generation 0 '
press q
shows 'status 0 restored'
says 0 "$(topolife run -t box:5x5 --soup 0.35 --seed 1 --format coords)" cat last.coords

start 'topolife play gun -g 0'
shows 'paused \| \? keys \| 18,4'
press L
shows 'paused \| \? keys \| 31,4'
press C-c
shows 'status 0 restored'

start 'printf "0 0 0 0\n1 1 1 0\n0 1 1 0\n" | topolife play - -t box:2x2x2x2 -g 0'
shows '1,1,\[1\],1'
press Tab [
shows '1,1,1,\[0\]'
shows $'· ·\n *████'
press q
shows 'status 0 restored'

start 'topolife play -t hyperbolic:7,3 --soup 0 -g 0'
shows 'population 0 .* cell "h"'
press t
shows 'population 1 '
press q
shows 'status 0 restored'

for signal in TERM ABRT; do
  start "bash -c 'ulimit -c 0; echo \$\$ >pid; exec topolife play gun'"
  shows 'generation [1-9]'
  kill -s "$signal" "$(cat pid)"
  shows 'status [0-9]+ restored'
  [[ $(terminal display-message -p '#{alternate_on}') == 0 ]] || fail "SIG$signal left the player's screen up"
done

start "bash -c 'echo \$\$ >pid; exec topolife play gun -o played.rle'"
shows 'generation [1-9]'
kill -s HUP "$(cat pid)"
shows 'status 0 restored'
says 0 '"generation":[1-9]' topolife run played.rle --json

start 'topolife play glider --window 0..5'
shows 'a range for each.*status 1 restored'

#!/usr/bin/env bash
# A file that is replaced keeps its owner, its group and its mode.
[[ $EUID != 0 ]] && command -v fakeroot >/dev/null && exec fakeroot "$0" "$@"
. "$(dirname "$0")/../support/checks.sh"
needs test "$EUID" = 0

topolife run glider -o theirs.rle
chown 12:34 theirs.rle
chmod 640 theirs.rle
says 0 '^$' topolife run gun -o theirs.rle
says 0 '^12:34 640$' stat -c '%u:%g %a' theirs.rle
says 0 'owner would have changed.*overwritten in place' refusing fchown topolife run acorn -o theirs.rle
says 0 '^12:34 640$' stat -c '%u:%g %a' theirs.rle
says 0 '"population":7,' topolife run theirs.rle --json

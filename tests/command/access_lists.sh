#!/usr/bin/env bash
# A file that is replaced keeps its access list, and gains none from its folder.
. "$(dirname "$0")/../support/checks.sh"

topolife run glider -o shared.rle
chmod 600 shared.rle
needs setfacl -m user:12:r shared.rle
before=$(getfacl shared.rle)
says 0 '^$' topolife run gun -o shared.rle
[[ $(getfacl shared.rle) == "$before" && $before == *group::---* ]] || fail "the access list changed:" "$(getfacl shared.rle)"
says 0 'access list would have been lost.*overwritten in place' refusing fsetxattr topolife run acorn -o shared.rle
[[ $(getfacl shared.rle) == "$before" ]] || fail "overwriting changed the access list"

mkdir folder
topolife run glider -o folder/own.rle
setfacl -m default:user:12:r folder
says 0 '^$' topolife run gun -o folder/own.rle
says 0 '^$' getfacl --skip-base folder/own.rle

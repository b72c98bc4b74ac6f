#!/usr/bin/env bash
command -v chromedriver >/dev/null && /usr/bin/python3 -c 'import selenium' || exit 77
. "$(dirname "$0")/../support/checks.sh"
start_server
/usr/bin/python3 "$here/page.py" "$address" "$scratch" || fail "the page"

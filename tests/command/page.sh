#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"
needs command -v chromedriver
needs /usr/bin/python3 -c 'import selenium'
start_server
/usr/bin/python3 "$here/page.py" "$address" "$scratch" || fail "the page"

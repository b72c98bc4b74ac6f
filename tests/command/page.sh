#!/usr/bin/env bash
. "$(dirname "$0")/../support/checks.sh"
needs command -v chromedriver
needs command -v firefox-esr
needs /usr/bin/python3 -c 'import selenium'
/usr/bin/python3 -B -m unittest discover -s "$here/page" "${@:2}" || fail "the page"

#!/usr/bin/env bash
# What the server refuses. The page itself is tested in a browser.
. "$(dirname "$0")/../support/checks.sh"
needs command -v curl
start_server
port=${address##*:}

get() { curl -s --noproxy '*' -m 30 -w ' %{http_code}' "$address$1" "${@:2}"; }
post() { get "/do/$1" -H "Origin: $address" -H 'Content-Type: application/octet-stream' --data-binary "${2:-}" "${@:3}"; }

says 0 '<title>topolife</title>.* 200$' get /
says 0 "default-src 'self'" get /app.js -i
says 0 ' 404$' get /server.log
says 0 ' 404$' get /../server.log --path-as-is
says 0 "^0100007F$" awk -v port="$(printf ':%04X$' "$port")" '$2 ~ port && $4 == "0A" { print substr($2, 1, 8) }' /proc/net/tcp
says 1 'cannot be listened on' topolife serve --port "$port"

says 0 '^ 403$' get / -H "Host: elsewhere.example:$port"
says 0 '^ 403$' get /do/catalogue -d ''
says 0 '^ 403$' get /do/catalogue -d '' -H 'Origin: http://elsewhere.example'
says 0 '^ 405$' post catalogue '' -X PUT
says 0 '^ 415$' post catalogue '' -H 'Content-Encoding: gzip'
says 0 '^ 411$' post catalogue x -H 'Transfer-Encoding: chunked'
head -c 18000000 /dev/zero >large
says 0 ' 413$' post change @large

# ask ACTION FIELDS [FILE] is about the world that `change CHANGE [FILE]` last made, $elapsed generations on.
step=0 elapsed=0 world=null
ask() {
  printf %s "${3:-}" >file
  get "/do/$1" -H "Origin: $address" --form-string "fields={\"world\":${world/ELAPSED/$elapsed}${2:+,$2}}" -F file=@file | tr -d '\0'
}
change() { ask change "\"step\":\"$step\",\"change\":{$1}" "${2:-}"; }
take() {
  step=$((step + 1))
  says 0 ' 200$' change "$@"
  world="{\"step\":\"$step\",\"elapsed\":\"ELAPSED\"}"
}
space() { printf '"kind":"space","topology":"%s","neighbours":"%s"' "$@"; }
pattern='"kind":"pattern"'

says 0 ' 400$' get /do/frame -H "Origin: $address" --form-string 'fields={'
says 0 'too deeply' ask frame "\"window\":$(printf '[%.0s' {1..9999})"
world='{"step":"forgotten","elapsed":"0"}' says 0 ' 409$' ask frame

take "$(space torus:9x9)"
says 0 'from 0 to 63' change "$(space geodesic:5000)"
says 0 'at most 1000 neighbours' change "$(space torus:9x9 moore:400)"
says 0 'Q23.* 400$' change '"kind":"rule","rule":"B3/Q23"'
take '"kind":"strokes","strokes":[{"state":1,"cells":[[0,0],[8,8],[9,9],[1]]}]'
says 0 '"population":"2"' ask frame
until ask objects >settled; ! grep -q ' 202$' settled; do :; done
says 0 '"generation":"1","objects":\[\]' cat settled
says 0 'more than the page can show' ask frame '"window":{"min":[0,0],"max":[1e300,1e9],"block":1}'
elapsed=-1 says 0 'negative' ask frame

printf 'secret other\n' >edges
says 0 'opens no files' change "$(space graph:edges)"
says 0 'opens no files' change "$pattern" $'#topolife 1 topology=graph:edges\nsecret\n'
take "$(space graph)" 'a b'
says 0 '"links":\[\[0,1\]\]' ask shape '"offered":[]'
says 0 'budget' change "$pattern" $'x = 9, y = 9, rule = B3/S23\n59999999999o!'
says 0 'at most 1000 neighbours' change "$pattern" $'#topolife 1 neighbours=circular:20000\nx = 3, y = 1, rule = B0/S23\n3o!'
take "$pattern" 'o9999$9999bo!'
says 0 'cannot hold' ask download '"format":"cells"'
take "$(space hyperbolic:7,3)"
take '"kind":"rule","rule":"B0/S"'
elapsed=1000 says 0 'cannot follow' ask frame
take "$pattern" $'#N <b>\e\nx = 1, y = 1\no!'
says 0 '"name":"<b>\\u001b"' ask frame

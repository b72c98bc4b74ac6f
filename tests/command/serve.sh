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
head -c 5000000 /dev/zero >large
says 0 ' 413$' post open @large

says 0 'no longer has.* 400$' post 'step?steps=1'
says 0 '"population":"0".* 200$' post 'make?topology=torus&size=9x9'
says 0 '"field":"size".*at most 40000 cells' post 'make?topology=torus&size=99999x99999'
says 0 '"field":"size".*from 0 to 63' post 'make?topology=geodesic&size=5000'
says 0 '"field":"size".*at most 1000 neighbours' post 'make?topology=torus&size=9x9&neighbours=moore:400'
says 0 '"field":"rule"' post 'make?topology=torus&size=9x9&rule=B3/Q23'
says 0 'from 1 to 1000' post 'step?steps=999999999'
says 0 'from 0 to 80' post 'paint?state=1' 81
says 0 '"population":"2"' post 'paint?state=1' '0 80'

printf 'secret other\n' >edges
says 0 'opens no files' post 'make?topology=Graph&size=edges'
says 0 'opens no files' post open $'#topolife 1 topology=graph:edges\nsecret\n'
says 0 '"links":\[\[0,1\]\]' post 'make?topology=graph' 'a b'
says 0 '"field":"pattern".*budget' post open 'x = 9, y = 9, rule = B3/S23
9999999999o!'
says 0 'at most 1000 neighbours' post open $'#topolife 1 neighbours=circular:20000\nx = 3, y = 1, rule = B0/S23\n3o!'
says 0 ' 200$' post open 'o9999$9999bo!'
says 0 'too wide' post 'download?format=cells'
says 0 ' 200$' post 'make?topology=hyperbolic&size=7,3&rule=B0/S'
says 0 'cannot follow' post 'step?steps=1000'
says 0 '"name":"<b>\\u001b"' post open $'#N <b>\e\nx = 1, y = 1\no!'

says 0 '^\{\} 200$' post leave
says 0 'no longer has' post 'step?steps=1'

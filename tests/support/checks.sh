# Sourced by each test script, which is given the folder of the programs. It runs in a scratch folder.
set -u
PATH=$1:$PATH
here=$(cd "$(dirname "$0")" && pwd)
source_folder=$(cd "$here/../.." && pwd)
build_folder=$1/..
scratch=$(mktemp -d)
failures=0
trap 'status=$?; tidy_up; rm -rf "$scratch"; exit $((failures > 0 ? 1 : status))' EXIT
cd "$scratch" || exit 1

fail() {
  printf 'FAILED: %s\n' "$@"
  failures=$((failures + 1))
}

# says STATUS PATTERN COMMAND...: the command exits so, and its output matches the extended regular expression.
says() {
  local output status
  output=$("${@:3}" 2>&1)
  status=$?
  [[ $status == "$1" && $output =~ $2 ]] || fail "${*:3}" "exit $status, and: ${output:0:600}"
}

# needs COMMAND...: unless that succeeds, the rest of the script is skipped. Where TOPOLIFE_NO_SKIPS is set, as it is in
# CI, that is a failure.
needs() {
  "$@" &>/dev/null && return
  echo "This needs: $*"
  [[ -z ${TOPOLIFE_NO_SKIPS:-} ]] || exit 1
  exit 77
}

# refusing CALL COMMAND...: runs the command on a system where that call fails.
refusing() { LD_PRELOAD="$build_folder/tests/librefuses_$1.so ${LD_PRELOAD:-}" "${@:2}"; }

# A script that starts something redefines this.
tidy_up() { :; }

# eventually COMMAND...: tries until it succeeds, for at most twenty seconds.
eventually() {
  for _ in $(seq 400); do
    "$@" && return
    sleep 0.05
  done
  return 1
}

# Starts the server in the scratch folder, and sets $address.
start_server() {
  topolife serve --port 0 >server.log &
  server=$!
  tidy_up() { kill "$server"; }
  eventually grep -qs http server.log || exit 1
  address=$(grep -o 'http://[0-9.:]*' server.log)
}

# block PAGE LANGUAGE PATTERN: the code blocks of a page of the manual that are in that language and match.
block() {
  awk -v RS='```' -v language="$2" -v pattern="${3:-}" \
    'NR % 2 == 0 && $1 == language && $0 ~ pattern { sub(/^[a-z]*\n/, ""); printf "%s", $0 }' "$source_folder/$1"
}

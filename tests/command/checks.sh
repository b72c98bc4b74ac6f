# Sourced by each script here, which is given the folder of the programs. It runs in a scratch folder.
set -u
PATH=$1:$PATH
scratch=$(mktemp -d)
failures=0
trap 'status=$?; rm -rf "$scratch"; exit $((failures > 0 ? 1 : status))' EXIT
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

#!/usr/bin/env bash
# Each command in the manual is run here, or else stands word for word in a script that runs it.
. "$(dirname "$0")/../support/checks.sh"

ran=0
for page in README.md $(cd "$source_folder" && echo docs/*.md); do
  while IFS= read -r line; do
    line=$(sed 's/ *#.*//' <<<"$line")
    case $line in
      'topolife serve'*)
        bash -c "exec $line" >serving &
        eventually grep -qs 'Open http://127.0.0.1:' serving || fail "$line did not start"
        kill $!
        ;;
      mpirun*) ;; # mpi.sh runs these.
      topolife*) says 0 '' bash -o pipefail -c "$line" </dev/null ;;
      *) grep -rqF -- "$line" "$source_folder"/{.ci,.github} || fail "nothing runs this line of $page: $line" ;;
    esac
    ran=$((ran + 1))
  done < <(block "$page" sh)
done
((ran > 10)) || fail "the manual's commands were not found"

for size in 3x2x3 3x2x3x2; do
  picture=$(topolife run -t "box:$size" --soup 0.5 --seed 1 2>/dev/null | grep '^[|+]')
  [[ -n $picture && $(block docs/worlds.md text) == *"$picture"* ]] || fail "the manual shows box:$size otherwise:" "$picture"
done

for option in $(for name in run census serve; do topolife $name --help; done | grep -o -- '--[a-z-]*' | sort -u); do
  [[ $option == --help ]] || grep -qF -- "\`$option" "$source_folder"/docs/{command,search}.md || fail "the manual lacks $option"
  grep -qF -- "${option//-/\\-}" "$source_folder/demos/topolife/topolife.1" || fail "the man page lacks $option"
done

. "$source_folder/demos/topolife/completion.bash"
completions() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _topolife
  echo "${COMPREPLY[*]}"
}
says 0 '^play patterns$' completions topolife p
says 0 '^--until-cycle$' completions topolife run --unt
says 0 '^moebius:$' completions topolife run -t moe
says 0 '^highlife$' completions topolife play --rule high
says 0 '^hex hex-rows hex-tripod hexagonal$' completions topolife run -n hex
says 0 '^hashlife$' completions topolife run --engine h
says 0 '^glider gun$' completions topolife run g
says 0 '^--resume$' completions topolife census --res

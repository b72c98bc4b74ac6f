#!/usr/bin/env bash
# Every pattern in Golly's collection either reaches bgolly's population, or is refused by its rule's name. Where Golly
# can express the world, it also continues our file to the same population.
collection=/usr/share/golly/Patterns
. "$(dirname "$0")/../support/checks.sh"
needs command -v bgolly
needs test -d "$collection"

field() { sed -n "s/.*\"$1\":\"\\?\\([^\",]*\\).*/\\1/p"; }

# golly ALGORITHM GENERATION STEP FILE: the population there.
golly() { bgolly -s /usr/share/golly/Rules/ -a "$1" -m "$2" -i "$3" "$4" 2>&1 | tr -d , | sed -n 's/^[0-9]*: \([0-9]*\)$/\1/p' | tail -n 1; }

matched=0
refused=0
while IFS= read -r file; do
  if ! start=$(topolife run "$file" --json 2>&1); then
    [[ $start == *'built into Golly'* ]] && refused=$((refused + 1)) || fail "$start"
    continue
  fi
  steps=16 step=1 saved=ours.rle
  case $(field rule <<<"$start") in
    R[0-9][0-9][0-9]) algorithm='Larger than Life' steps=2 ;;
    R[0-9]*) algorithm='Larger than Life' ;;
    B*/* | W[0-9]*) algorithm=QuickLife ;;
    */*) algorithm=Generations ;;
    *) algorithm=RuleLoader ;;
  esac
  [[ $file == *.mcl && $algorithm == QuickLife ]] && grep -q 'Larger than Life' "$file" && algorithm='Larger than Life'
  [[ $file == *.mc || $file == *.mc.gz ]] && algorithm=${algorithm/QuickLife/HashLife} step=8 saved=ours.mc
  [[ $file == */Bounded-Grids/* ]] && steps=1000

  last=$(($(field generation <<<"$start") + steps))
  ours=$(topolife run "$file" -g "$steps" --json | field population)
  theirs=$(golly "$algorithm" "$last" "$step" "$file")
  says 0 '^$' topolife run "$file" -g $((steps / 2)) -o "$saved"
  [[ $(grep -m 1 -c 'rule = B' "$saved") == 1 ]] && algorithm=${algorithm/Larger than Life/QuickLife}
  continued=$(golly "$algorithm" "$last" "$step" "$saved")
  if [[ -n $ours && $ours == "$theirs" && $ours == "$continued" ]]; then
    matched=$((matched + 1))
  else
    fail "$file: we reach $ours, bgolly $theirs, and bgolly from our file $continued"
  fi
done < <(find "$collection" -type f ! -name '*.zip' ! -name '*.lua' ! -name '*.py' | sort)
echo "$matched match, and $refused are refused by their rule's name"
((matched == 323 && refused == 18)) || fail "Golly 3.3 has 323 that should match, and 18 under its own von Neumann rules"

# continues ALGORITHM ARGS...: Golly takes our file on as we do, and we give no warning.
continues() {
  says 0 '^$' topolife run "${@:2}" --soup 0.4 -o own.rle
  says 0 "\"population\":$(golly "$1" 12 1 own.rle)," topolife run own.rle -g 12 --json
}
continues HashLife -t torus:8+9x8
continues HashLife -t torus:9x8-19
continues HashLife -t torus:30x20 -r MAPFgFoF2gXgH5oF4B+gH4A6A
continues HashLife -r MAPKjE9Zq3hTgkc7xWm0aLuSA
continues 'Larger than Life' -t torus:30x20 -r bosco

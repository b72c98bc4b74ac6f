#!/usr/bin/env bash
# A lambda of the wrong shape gives one short error, which names what was wanted.
. "$(dirname "$0")/../support/checks.sh"

# is_told PATTERN EXPRESSION [HEADER]
is_told() {
  local message
  message=$("$CXX" -std=c++20 -fsyntax-only -I"$source_folder"/lib/{,pictures/}include -x c++ - 2>&1 <<END
#include <topolife/${3:-generations.hpp}>
#include <topolife/until_still.hpp>
using namespace topolife;
const auto line = [](int i) { return std::array{i - 1, i + 1}; };
const auto result = $2;
END
  )
  # Clang goes on to list every constructor, even after one that is deleted.
  [[ $message == *'call to deleted'* || $message == *'selected deleted'* ]] &&
    message=$(grep -A 2 'error:\|explicitly .*deleted' <<<"$message")
  [[ $message =~ $1 && $(grep -c 'error:' <<<"$message") == 1 && $(wc -l <<<"$message") -le 40 ]] || fail "$2" "$message"
}

is_told life_rule 'evolve([](bool alive) { return alive; })'
is_told 'typed<bool, int>' 'evolve([](auto alive, auto) { return alive; })'
is_told 'cannot be mutable' 'evolve([calls = 0](bool alive, int) mutable { return alive || ++calls > 9; })'
is_told "type of the cell's own state" 'evolve([](bool alive, const neighbourhood<int>&) { return alive; })'
is_told 'needs == and a std::hash' '[] {
  struct room {
    int number;
    bool operator==(const room&) const = default;
  };
  return world([](room r) { return std::array{r}; }, {room{1}});
}()'
is_told state_for_rule 'world(line, {0}) | evolve([](std::int16_t state, int) { return state; })'
for step in evolve generations until_still; do
  is_told 'as<State>\(world\)' "world(line, {0}) | $step([](any_state state, int) { return state; })"
  is_told 'as<State>\(world\)' "$step([](any_state state, int) { return state; })(world(line, {0}))"
done
pairs='world(line, [](int i) { return std::array{i, i}; })'
is_told 'real number with mapped' "display(world<any_cell, std::array<int, 2>>($pairs))" display.hpp
is_told 'real number with mapped' "(pictures::save_picture(\"a.png\", $pairs), 0)" pictures.hpp
is_told 'topology<' 'finite(std::vector{0}, [](int i) { return i + 1; })'
is_told 'outline\(Cell\) const' '[] {
  struct drawn {
    std::array<int, 1> operator()(int i) const { return {i}; }
    polygon outline(int) { return {}; }
  };
  return space(drawn{});
}()'
is_told 'A topology takes a cell' 'world([](int i) { return i + 1; }, {0})'
is_told 'trivially copyable' 'world(line, [](int) { return std::string(); })'
is_told 'trivially copyable' 'world(line, std::vector<std::pair<int, std::string>>{})'
is_told 'needs ==' '[] {
  struct mix {
    float u;
  };
  return evolve([](mix self, int) { return self; });
}()'
is_told 'A state is a range' 'world(line, [](point<2>) { return true; })'
is_told 'needs \+' '[] {
  struct mix {
    float u;
    bool operator==(const mix&) const = default;
  };
  return [](mix, const neighbourhood<mix>& around) { return around.sum(); };
}()'

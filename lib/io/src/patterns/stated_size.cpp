#include "patterns/stated_size.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <cstdint>

namespace topolife::detail {

std::optional<stated_size> stated_size::in(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line, " \t,;\"x");
  const auto is_side = [](std::string_view side) { return side.front() != '0' && parse_integer<std::uint32_t>(side); };
  if (words.empty() || words.size() > 2 || !std::ranges::all_of(words, is_side)) return std::nullopt;
  return stated_size{read_whole<std::uint32_t>(words.front()), read_whole<std::uint32_t>(words.back()),
                     words.size() == 1};
}

std::optional<stated_size> stated_size::continued_by(std::string_view line) const {
  const std::optional<stated_size> next = in(line);
  if (!is_single || !next || !next->is_single) return std::nullopt;
  return stated_size{one, next->one, false};
}

void stated_size::refuse(std::size_t width, std::size_t height) const {
  fail("the size above the cells is ", one, " by ", other, ", but there ", height == 1 ? "is " : "are ",
       counted(static_cast<long long>(height), "row"), " of ", width);
}

}  // namespace topolife::detail

#include "patterns/glimpse.hpp"

#include "base/text/text.hpp"

#include <algorithm>

namespace topolife::detail {

glimpse::glimpse(std::string_view whole) : text(whole) {
  constexpr std::size_t enough = 50;
  for (line_reader lines(text); data.size() < enough && lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty()) continue;
    if (first.empty()) first = line;
    if (line.starts_with('#')) {
      hashed.push_back(line);
      continue;
    }
    if (data.empty()) data_line = lines.number();
    data.push_back(line);
  }
}

bool glimpse::has_tag(std::string_view lower_tag) const {
  return std::ranges::any_of(hashed, [=](std::string_view line) { return starts_with_any_case(line, lower_tag); });
}

bool glimpse::data_consists_of(std::string_view characters) const {
  return std::ranges::all_of(data, [=](std::string_view line) { return consists_of(line, characters); });
}

}  // namespace topolife::detail

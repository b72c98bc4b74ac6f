#include "spelling.hpp"

#include "base/text/text.hpp"

namespace topolife::detail {

std::string spell_ranges(const rules::counts& list, std::string_view dash) {
  std::string text;
  for (const auto [first, last] : list.intervals()) {
    text += concat(text.empty() ? "" : ",", first, last > first ? concat(dash, last) : "");
  }
  return text;
}

std::string spell(const rules::counts& list) {
  if (!list.intervals().empty() && list.intervals().back().last > 9) {
    const std::string text = spell_ranges(list, "..");
    return consists_of(text, "0123456789") ? text + ".." + text : text;
  }
  std::string digits;
  for (const auto [first, last] : list.intervals()) {
    for (int count = first; count <= last; ++count) digits += std::to_string(count);
  }
  return digits;
}

std::string birth_and_survival(const std::string& born, const std::string& stay, int states) {
  return states == 2 ? concat('B', born, "/S", stay) : concat(stay, '/', born, '/', states);
}

}  // namespace topolife::detail

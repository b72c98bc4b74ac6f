#include "spelling.hpp"

#include "base/text/text.hpp"

namespace topolife::detail {

std::string spell_ranges(const rules::counts& list, std::string_view dash) {
  return joined(list.intervals(), ",", [dash](rules::counts::interval run) {
    return run.last > run.first ? concat(run.first, dash, run.last) : concat(run.first);
  });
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

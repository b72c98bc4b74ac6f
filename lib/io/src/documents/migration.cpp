#include "documents/migration.hpp"

#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "notation/rule_string.hpp"
#include "notation/topology_string.hpp"
#include "notation/wide_neighbours.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// Version 1 has the entries of a hexagonal MAP string in reading order, and version 2 in Golly's.
std::string rule_from_version_1(std::string_view text) {
  const std::string_view body = text.substr(0, text.find(':'));
  try {
    const std::optional<rules::map_rule> misread = read_map_rule(trimmed(body));
    if (misread && misread->cells() == rules::map_rule::shape::hexagonal) {
      return concat(with_rows_exchanged(*misread).name(), text.substr(body.size()));
    }
  } catch (const error&) {
    return std::string(text);  // It is refused later, unless another rule takes its place.
  }
  return std::string(text);
}

/// In a file, "hrot:" means what it first did. Weights that are negative, large or by state are heeded only by the
/// rules that spell them, and any other rule counts each neighbour once.
bool had_no_weights(const stencil& neighbours, std::string_view rule) {
  constexpr std::int64_t most_repeats = 4096;
  const std::optional<wide_neighbourhood> around = wide_neighbourhood_of(neighbours);
  if (!around || rule.find(",N" + around->shape) != std::string_view::npos) return false;
  std::int64_t repeats = 0;
  for (const weighted_offset& cell : around->cells) repeats += cell.weight - 1;
  return !around->state_weights.empty() || repeats > most_repeats ||
         std::ranges::any_of(around->cells, [](const weighted_offset& cell) { return cell.weight < 0; });
}

std::string wide_neighbours_as_meant(const std::string& name, std::string_view rule) {
  try {
    const stencil neighbours = read_neighbours(name);
    if (!had_no_weights(neighbours, rule)) return name;
    wide_neighbourhood around = wide_neighbourhood_of(neighbours).value();
    for (weighted_offset& cell : around.cells) cell.weight = 1;
    return name_by_offsets(around.as_stencil(name.ends_with(",shifted")));
  } catch (const error&) {
    return name;  // It is refused later, unless other neighbours take its place.
  }
}

}  // namespace

std::string neighbours_in_file(const stencil& neighbours, std::string_view rule) {
  return had_no_weights(neighbours, rule) ? name_by_offsets(neighbours) : neighbours_name(neighbours);
}

void migrate(pattern_header& header) {
  if (header.version == 1) header.rule = rule_from_version_1(header.rule);
  if (header.neighbours.starts_with("hrot:"))
    header.neighbours = wide_neighbours_as_meant(header.neighbours, header.rule);
}

}  // namespace topolife::detail

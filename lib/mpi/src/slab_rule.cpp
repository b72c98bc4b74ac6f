#include "slab_rule.hpp"

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

using row_rule = std::function<bool(const cell_row&)>;

/// Calls the rule on the cells of a row from `first` to just before `end`.
bool call_on_part(const row_rule& rule, const cell_row& row, std::size_t first, std::size_t end) {
  std::vector<const any_state*> neighbours(row.neighbours.begin(), row.neighbours.end());
  for (const any_state*& states : neighbours) states += first;
  auto start = row.first->get<any_point>();
  start[0] += static_cast<coordinate>(first);
  const any_cell moved(start);
  const any_cell* const each = row.each != nullptr ? row.each + first : nullptr;
  return rule({row.topology, each != nullptr ? each : &moved, row.selves + first, neighbours,
               row.next.subspan(first, end - first), each, row.when, row.seed});
}

bool call_within(const row_rule& rule, const any_region& share, const cell_row& row) {
  std::ranges::fill(row.next, 0);
  if (row.each == nullptr) {
    any_region cells{row.first->get<any_point>(), row.first->get<any_point>()};
    cells.max[0] += std::ssize(row.next) - 1;
    const any_region own = overlap(cells, share);
    return volume(own) > 0 && call_on_part(rule, row, index_in(cells, own.min), index_in(cells, own.max) + 1);
  }
  bool asked_more = false;
  for (std::size_t first = 0, end = 0; first < row.next.size(); first = ++end) {
    while (end < row.next.size() && is_inside(share, row.each[end].coordinates())) ++end;
    if (end > first) asked_more |= call_on_part(rule, row, first, end);
  }
  return asked_more;
}

}  // namespace

std::int64_t steps_a_halo(const rule_data& rule, const slabs& cut) {
  // A copy has other coordinates than its original, and so other draws too.
  return rule.is_positional || rule.is_timed || !rule.tests.empty() ? 1 : cut.depth();
}

any_rule rule_for_slab(const rule_data& rule, const slabs& cut, const any_region& share) {
  const bool only_counts = rule.takes_count || (rule.traits && rule.traits->counts_only);
  if (cut.has_gaps() && !only_counts)
    fail("where a seam shifts cells past an open edge, a spread world needs a rule that only counts live neighbours");

  rule_data own = rule;
  if (!rule.is_positional) return access::face<any_rule>(std::move(own));
  own.is_defined_by_name = false;
  own.by_neighbourhood = [share, call = rule.by_neighbourhood](any_state self, const surroundings& around) {
    return is_inside(share, around.cell->coordinates()) ? call(self, around) : any_state{0};
  };
  if (rule.by_row) own.by_row = std::bind_front(call_within, rule.by_row, share);
  return access::face<any_rule>(std::move(own));
}

}  // namespace topolife::detail

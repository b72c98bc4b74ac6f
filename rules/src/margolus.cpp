#include <topolife/rules/combinators.hpp>

#include "base/text/message.hpp"

#include <algorithm>

namespace topolife {
namespace detail {
namespace {

using block_table = std::array<int, 16>;

std::shared_ptr<const cell_test> is_odd_along(std::size_t axis) {
  const auto is_odd = [axis](const any_point& cell) { return (cell[axis] & 1) != 0; };
  return std::make_shared<const cell_test>(cell_test{erase_predicate<any_point>(is_odd), {2, 2}, true});
}

/// Each cell reads its own block, and takes its own part of what replaces that.
any_rule block_rule(const block_table& table, std::string name) {
  static const std::array tests{is_odd_along(0), is_odd_along(1)};
  rule_data rule;
  rule.name = std::move(name);
  rule.traits.emplace();
  rule.is_timed = true;
  rule.is_fixed = true;
  rule.earlier_of_its_type = rules_made_before();
  rule.tests.assign(tests.begin(), tests.end());
  rule.by_neighbourhood = [table](any_state self, const surroundings& around) {
    const bool is_odd_time = moment(around).phase(2) == 1;
    const int own =
        (around.passes(*tests[0]) != is_odd_time ? 1 : 0) + (around.passes(*tests[1]) != is_odd_time ? 2 : 0);
    std::size_t block = 0;
    for (int place = 0; place < 4; ++place) {
      const any_state state = place == own ? self : around.at({(place % 2) - (own % 2), (place / 2) - (own / 2)});
      block |= std::size_t{state} << place;
    }
    return static_cast<any_state>(table.at(block) >> own & 1);
  };
  return access::face<any_rule>(std::move(rule));
}

struct margolus_rule {
  block_table table;

  any_rule on(const any_space& where) const {
    const topology_data& topology = *access::data(where);
    const std::optional<lattice>& grid = topology.lattice;
    const bool has_squares = grid && grid->dimensions() == 2 && grid->stencil().measure() == stencil::norm::chebyshev;
    if (grid ? !has_squares : topology.cell != nullptr && topology.cell->dimensions != 2) {
      fail("a Margolus rule needs a plane of squares with Moore's neighbours");
    }
    if (grid) std::ranges::for_each(grid->axes(), require_whole_blocks);
    return block_rule(table, name());
  }

  static void require_whole_blocks(const axis& along) {
    if (along.ends == gluing::unbounded || along.ends == gluing::open) return;
    if (along.length % 2 != 0 || along.shift[0] % 2 != 0 || along.shift[1] % 2 != 0) {
      fail("a Margolus rule's blocks must match across a seam, so lengths and shifts must be even");
    }
  }

  static rule_traits traits() { return {}; }

  std::string name() const { return 'M' + joined(table, ","); }
};

}  // namespace
}  // namespace detail

any_rule rules::margolus(const std::array<int, 16>& table) {
  for (const int entry : table) {
    if (entry < 0 || entry > 15) detail::fail("a Margolus table's entries run from 0 to 15, and one is ", entry);
  }
  return detail::fixed_rule(detail::margolus_rule{table});
}

}  // namespace topolife

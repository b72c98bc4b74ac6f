// A rule's speed follows the size of its circuit, so none of these may grow.

#include "circuit/stencil_circuit.hpp"
#include "rule/bound_rule.hpp"
#include "support/checks.hpp"

#include <sstream>

namespace {

/// Every neighbour is a whole number of words away, as in a folded layout.
class word_view final : public detail::grid_view {
 public:
  detail::wire look(detail::circuit& gates, detail::wire from, std::size_t axis, coordinate distance) const override {
    return gates.moved(from, distance * (coordinate{64} << (6 * axis)));
  }
};

/// Those that an output depends on, and that do some work.
int gates_for(const any_space& where, const any_rule& rule) {
  const detail::rule_ptr bound = detail::bind(rule, detail::access::data(where));
  const detail::netlist made = detail::step_circuit(*where.lattice(), word_view(), 64, *bound->graph());
  std::vector<bool> is_used(made.gates.size());
  for (const detail::wire output : made.outputs) is_used[output.gate] = true;
  int count = 0;
  for (std::size_t number = made.gates.size(); number-- > 0;) {
    if (!is_used[number]) continue;
    for (const detail::wire operand : made.gates[number].operands()) is_used[operand.gate] = true;
    count += made.gates[number].operands().empty() ? 0 : 1;
  }
  return count;
}

int gates_for(const notation& words) {
  const setting where = parse_setting(words);
  return gates_for(where.topology, where.rule);
}

}  // namespace

TEST_CASE("the bundled families have no more gates than they had") {
  const std::vector<std::pair<notation, int>> pinned{
      {{"", "", "highlife"}, 19},
      {{"", "", "day-and-night"}, 17},
      {{"", "", "diamoeba"}, 17},
      {{"", "", "B2/S34H"}, 20},
      {{"", "", "B45/S34L"}, 44},
      {{"", "kagome", "B2/S12"}, 37},
      {{"", "", "star-wars"}, 26},
      {{"", "", "brians-brain"}, 14},
      {{"", "", "/2/256"}, 46},
      {{"", "", "tlife"}, 56},
      {{"", "", "B2o/S2m34H"}, 32},
      {{"", "", "bosco"}, 78},
      {{"", "", "W30"}, 3},
      {{"", "", "WireWorld"}, 15},
      {{"", "", "LifeHistory"}, 69},
      {{"", "", "LifeSuper"}, 17493},
      {{"infinite:3d", "", "4555"}, 31},
      {{"infinite:4d"}, 56},
      {{"", "", "critters"}, 41},
      {{"", "", "life|highlife"}, 22},
      {{"", "", "asynchronous(life,0.9,0)"}, 22},
      {{"", "", "noisy(star-wars,0.1,0)"}, 43},
      {{"", "", "second-order(life)"}, 26},
  };
  for (const auto& [words, most] : pinned) CHECK_MESSAGE(gates_for(words) <= most, words.topology, words.rule);
}

TEST_CASE("and so have a user's own rules") {
  const auto cyclic = [](any_state self, const neighbourhood<any_state>& around) {
    const auto next = static_cast<any_state>((self + 1) % 14);
    return around.count(next) > 0 ? next : self;
  };
  CHECK(gates_for(torus({99, 99}), declared(cyclic, {.states = 14})) <= 113);

  const auto majority = [](bool, const neighbourhood<bool>& around) {
    return around.count(true) > around.count(false);
  };
  CHECK(gates_for(box({99, 99}), majority) <= 35);

  const auto by_places = [](bool alive, const neighbourhood<bool>& around) { return around[0] ? around[2] : alive; };
  CHECK(gates_for(infinite<2>(triangular_edges), by_places) <= 9);

  std::istringstream table("n_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n000011\n100002\n100022\n212000\n");
  CHECK(gates_for(infinite<2>(von_neumann), rules::read_rule(table)) <= 48);
}

// A rule that declares no states may be called only on neighbourhoods that occur, so its tree cannot be explored in
// advance. Instead the engine is given the branches that are known, and one spare state, the *blank*. A cell whose
// branch is not known becomes blank, and stays so. A world with no blanks in it is therefore exact, however many
// generations it took, and no engine need know that it is learning.
//
// Say that a leap of 16 generations leaves some blanks. It is thrown away, and shorter leaps close in on the generation
// in which the first appeared. There the rule is called on each blank cell, which both finishes that generation and
// adds the missing branches. Leaps then grow again, in step with the generations that have passed since.

#include "world/running/learning.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "engines/calling.hpp"
#include "stores/pointwise.hpp"

#include <bit>
#include <set>

namespace topolife::detail {
namespace {

/// In any order, which on a lattice is the quicker.
void for_each_set_cell(const store& two_states, const std::function<void(const any_cell&)>& visit) {
  if (!two_states.topology()->lattice)
    return two_states.for_each([&visit](const any_cell& cell, any_state /*one*/) { visit(cell); });
  two_states.for_each_bit_row([&visit](any_point cell, std::size_t /*plane*/, word cells) {
    for (; cells != 0; cells >>= 1, ++cell[0]) {
      if ((cells & 1) != 0) visit(cell);
    }
  });
}

class learning_runner final : public runner {
 public:
  learning_runner(tree_learner& learner, const engine_interface& offers, job task)
      : learner_(learner), offers_(offers), task_(std::move(task)), topology_(*task_.rule->topology()) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    task_.run = {generation, at_most};
    if (!known_) begin();
    const std::int64_t steps = std::min(at_most, next_leap());
    store_ptr next = run_known_branches(steps);
    if (next->state_beyond(blank())) {
      blank_within_ = steps;
      if (steps > 1 || !fill_blanks(next)) return 0;
    } else {
      clean_steps_ += steps;
    }
    blank_within_ = std::max<std::int64_t>(blank_within_ - steps, 0);
    task_.start = std::move(next);
    return steps;
  }

  /// A world that has come to fill its space is not taken from there, as empty space may no longer occur in it.
  std::optional<activity> measure_activity() override {
    return offers_.skips_empty_space ? std::optional(size_of(*task_.start).busy) : std::nullopt;
  }

  store_ptr finish() override { return task_.start; }

 private:
  /// So many calls take about as long as making a small circuit.
  static constexpr std::size_t calls_a_circuit = 256;

  any_state blank() const { return static_cast<any_state>(known_->states() - 1); }

  void begin() {
    highest_ = std::max(task_.start->state_beyond(2).value_or(1), learner_.highest_result());
    topology_.numbering && !offers_.skips_empty_space ? learn_from_sample(*topology_.numbering)
                                                      : learn_from_background();
    take_up_tree();
  }

  /// Cells from all over a finite world, so that not every one of them is blank after the first step.
  void learn_from_sample(const numbering& numbers) {
    for (std::size_t k = 0; numbers.cells() > 0 && k < calls_a_circuit; ++k) {
      if (const std::size_t slot = mix(k) % numbers.slots(); !numbers.is_vacant(slot))
        learn_from(numbers.cell_at(slot));
    }
  }

  /// Endless space must never become blank.
  void learn_from_background() {
    const std::vector<representative> examples = representatives_of(topology_).value_or(std::vector<representative>{});
    if (examples.empty()) throw cannot_learn{};
    any_state state = task_.start->background();
    std::set<std::pair<any_state, std::int64_t>> met;
    constexpr std::int64_t phases_tried = 24;
    for (auto [generation, steps] = task_.run; steps > 0; ++generation, --steps) {
      if (!met.emplace(state, task_.rule->data().is_timed ? generation % phases_tried : 0).second) break;
      for (const representative& example : examples)
        learn_from(example.cell, state, std::vector(example.degree, state), generation);
      state = task_.rule->uniform_after(state, {generation});
    }
  }

  void take_up_tree() {
    // On a finite world a call is quick, and a circuit of more than this is not.
    constexpr std::size_t most_parts = 512;
    const bool is_better_called = topology_.numbering && !learner_.is_slow_to_call() && learner_.size() > most_parts;
    if (is_better_called || highest_ == max_states - 1) throw cannot_learn{};
    const graph_ptr graph = learner_.graph(highest_ + 2);
    if (!offers_.can_answer(topology_, *graph)) throw cannot_learn{};
    known_ = std::make_shared<const bound_rule>(*task_.rule, tabulation{graph});
    calls_since_ = 0;
  }

  /// Powers of two, which suit HashLife. Until blanks have become rare, a leap that is thrown away wastes little.
  std::int64_t next_leap() const {
    constexpr std::int64_t long_while = 1 << 10;
    const std::int64_t cautious = clean_steps_ < long_while ? clean_steps_ / 4 : clean_steps_;
    const std::int64_t wanted = blank_within_ != 0 ? blank_within_ / 2 : cautious;
    return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(wanted, 1))));
  }

  store_ptr run_known_branches(std::int64_t steps) const {
    const runner_ptr inner = offers_.start({task_.start, known_, task_.threads, {task_.run.first, steps}});
    for (std::int64_t done = 0; done < steps; done += inner->advance(task_.run.first + done, steps - done))
      heed_interruption(1 << 12);
    store_ptr reached = inner->finish();
    if (inner->generations_lost() > 0) fail<limit_error>("a later world would not fit the memory budget");
    return reached;
  }

  /// False if there were too many to call the rule on them all, so that the step must be taken again.
  bool fill_blanks(store_ptr& next) {
    const auto is_blank = [this](any_state state, any_state /*second*/) {
      return static_cast<any_state>(state == blank());
    };
    const store_ptr blanks = pointwise(next, nullptr, is_blank);
    const std::size_t stride = (static_cast<std::size_t>(blanks->population()) / (4 * calls_a_circuit)) + 1;
    placed_states filled("learning the rule");
    std::size_t count = 0;
    for_each_set_cell(*blanks, [&](const any_cell& cell) {
      if (count++ % stride == 0) filled.push_back({cell, learn_from(cell)});
    });
    if (blanks->background() != 0 || filled.empty()) throw cannot_learn{};

    // A rare branch is not worth a new circuit until it has recurred.
    calls_since_ += filled.size() + (calls_a_circuit / 4);
    if (calls_since_ >= calls_a_circuit || highest_ >= blank()) take_up_tree();
    clean_steps_ = 0;
    if (stride == 1) next = next->with(filled);
    return stride == 1;
  }

  any_state learn_from(const any_cell& cell) {
    topology_.neighbours(cell, neighbours_);
    return learn_from(cell, task_.start->at(cell), task_.start->at_each(neighbours_), task_.run.first);
  }

  any_state learn_from(const any_cell& cell, any_state self, std::span<const any_state> shown,
                       std::int64_t generation) {
    try {
      const std::optional<any_state> result = learner_.learn(cell, self, shown, task_.rule->at(generation));
      if (!result) throw cannot_learn{};
      highest_ = std::max(highest_, *result);
      return *result;
    } catch (const impure_rule&) {
      throw cannot_learn{};
    }
  }

  tree_learner& learner_;
  const engine_interface& offers_;
  job task_;  // Its world is the last that was exact.
  const topology_data& topology_;
  rule_ptr known_;
  any_state highest_ = 0;  // No state that has occurred is higher.
  std::size_t calls_since_ = 0;
  std::int64_t clean_steps_ = 0;
  std::int64_t blank_within_ = 0;  // A blank is known to appear within so many steps, unless this is zero.
  std::vector<any_cell> neighbours_;
};

}  // namespace

bool is_worth_learning(const store& cells, std::int64_t steps) {
  constexpr double steps_to_learn = 4;
  constexpr double cost_of_a_listed_cell = 64;
  const double calls_a_step =
      cells.topology()->numbering ? size_of(cells).in_play : std::max(cells.cells_held(), 64.0) * cost_of_a_listed_cell;
  return (static_cast<double>(steps) - steps_to_learn) * calls_a_step > calls_to_compile;
}

runner_ptr start_learning(tree_learner& learner, const engine_interface& offers, const job& task) {
  return std::make_unique<learning_runner>(learner, offers, task);
}

}  // namespace topolife::detail

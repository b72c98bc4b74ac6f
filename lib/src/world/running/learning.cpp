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
#include "engines/loop/loop.hpp"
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

/// So many calls take about as long as making a small circuit.
constexpr std::size_t calls_a_circuit = 256;

/// Adds to a lesson, from the cells of a world.
class pupil {
 public:
  pupil(lesson& learnt, const bound_rule& rule) : learnt_(learnt), rule_(rule), topology_(*rule.topology()) {}

  any_state learn_from(const store& cells, const any_cell& cell, std::int64_t generation) {
    topology_.neighbours(cell, neighbours_);
    return learn_from(cell, cells.at(cell), cells.at_each(neighbours_), generation);
  }

  /// Cells from all over the world, so that not every one of them is blank after the first step.
  void learn_from_sample(const store& cells, std::int64_t generation) {
    if (const numbering* const numbers = topology_.numbering.get()) {
      for (std::size_t k = 0; numbers->cells() > 0 && k < calls_a_circuit; ++k) {
        if (const std::size_t slot = mix(k) % numbers->slots(); !numbers->is_vacant(slot))
          learn_from(cells, numbers->cell_at(slot), generation);
      }
    } else if (constexpr double most_gone_through = 1 << 20; cells.cells_held() < most_gone_through) {
      const std::size_t stride = (static_cast<std::size_t>(cells.population()) / calls_a_circuit) + 1;
      std::size_t count = 0;
      cells.for_each([&](const any_cell& cell, any_state /*state*/) {
        if (count++ % stride == 0) learn_from(cells, cell, generation);
      });
    }
  }

  /// Endless space must never become blank.
  void learn_from_background(any_state state, interval run) {
    const std::vector<representative> examples = representatives_of(topology_).value_or(std::vector<representative>{});
    if (examples.empty()) throw cannot_learn{};
    std::set<std::pair<any_state, std::int64_t>> met;
    constexpr std::int64_t phases_tried = 24;
    for (auto [generation, steps] = run; steps > 0; ++generation, --steps) {
      if (!met.emplace(state, rule_.data().is_timed ? generation % phases_tried : 0).second) break;
      for (const representative& example : examples)
        learn_from(example.cell, state, std::vector(example.degree, state), generation);
      state = rule_.uniform_after(state, {generation});
    }
  }

  /// Gives the engines all the branches that are known now.
  void renew_graph() {
    // On a finite world a vectorised call is quick, and a circuit of more than a few hundred parts is not.
    const tree_learner& learner = learnt_.learner;
    const std::size_t most_parts = topology_.numbering && !learner.is_slow_to_call() ? 512 : 8192;
    if (learner.size() > most_parts || learnt_.highest >= max_states - 1) throw cannot_learn{};

    constexpr double seconds_to_compile_any = 3e-4;
    constexpr double seconds_to_compile_part = 2e-6;
    learnt_.gain -= seconds_to_compile_any + (seconds_to_compile_part * static_cast<double>(learner.size()));
    learnt_.graph = learner.graph(learnt_.highest + 2);
    learnt_.size_of_graph = learner.size();
    learnt_.calls_since_graph = 0;
    if (learnt_.gain < 0 || seconds_for_draws(topology_, *learnt_.graph) > seconds_a_cell_on_loop(rule_))
      throw cannot_learn{};
  }

 private:
  any_state learn_from(const any_cell& cell, any_state self, std::span<const any_state> shown,
                       std::int64_t generation) {
    try {
      const std::optional<any_state> result = learnt_.learner.learn(cell, self, shown, rule_.at(generation));
      if (!result) throw cannot_learn{};
      learnt_.highest = std::max(learnt_.highest, *result);
      return *result;
    } catch (const impure_rule&) {
      throw cannot_learn{};
    }
  }

  lesson& learnt_;
  const bound_rule& rule_;
  const topology_data& topology_;
  std::vector<any_cell> neighbours_;
};

class learning_runner final : public runner {
 public:
  learning_runner(lesson& learnt, const engine_interface& offers, job task)
      : learnt_(learnt), offers_(offers), task_(std::move(task)), pupil_(learnt, *task_.rule) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    task_.run = {generation, at_most};
    if (!known_) begin();
    const std::int64_t steps = std::min(at_most, next_leap());
    store_ptr next = run_known_branches(steps);
    if (next->state_beyond(blank())) {
      blank_within_ = steps;
      if (steps > 1 || !fill_blanks(next)) return 0;
    } else {
      learnt_.clean_steps = std::min(learnt_.clean_steps + steps, coordinate_limit - 1);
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
  any_state blank() const { return static_cast<any_state>(learnt_.graph->states - 1); }

  void begin() {
    learnt_.highest = std::max(learnt_.highest, task_.start->state_beyond(blank()).value_or(0));
    const bool has_background = !task_.rule->topology()->numbering || offers_.skips_empty_space;
    if (has_background) pupil_.learn_from_background(task_.start->background(), task_.run);
    if (learnt_.highest >= blank() || (has_background && learnt_.learner.size() > learnt_.size_of_graph))
      pupil_.renew_graph();
    take_up_graph();
  }

  void take_up_graph() {
    if (!offers_.can_answer(*task_.rule->topology(), *learnt_.graph)) throw cannot_learn{};
    known_ = std::make_shared<const bound_rule>(*task_.rule, tabulation{learnt_.graph});
  }

  /// Powers of two, which suit HashLife. Until blanks have become rare, a leap that is thrown away wastes little.
  std::int64_t next_leap() const {
    constexpr std::int64_t long_while = 1 << 10;
    const std::int64_t cautious = learnt_.clean_steps < long_while ? learnt_.clean_steps / 4 : learnt_.clean_steps;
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
      if (count++ % stride == 0) filled.push_back({cell, pupil_.learn_from(*task_.start, cell, task_.run.first)});
    });
    if (blanks->background() != 0 || filled.empty()) throw cannot_learn{};

    // A rare branch is not worth a new circuit until it has recurred.
    learnt_.calls_since_graph += filled.size() + (calls_a_circuit / 4);
    if (learnt_.calls_since_graph >= calls_a_circuit || learnt_.highest >= blank()) {
      pupil_.renew_graph();
      take_up_graph();
    }
    learnt_.clean_steps = 0;
    if (stride == 1) next = next->with(filled);
    return stride == 1;
  }

  lesson& learnt_;
  const engine_interface& offers_;
  job task_;  // Its world is the last that was exact.
  pupil pupil_;
  rule_ptr known_;
  std::int64_t blank_within_ = 0;  // A blank is known to appear within so many steps, unless this is zero.
};

}  // namespace

std::unique_ptr<lesson> first_lesson(const store& cells, const bound_rule& rule, interval run, double gain) {
  auto learnt = std::make_unique<lesson>(
      lesson{.learner = tree_learner(rule), .highest = cells.state_beyond(2).value_or(1), .gain = gain});
  try {
    pupil beginner(*learnt, rule);
    if (!rule.topology()->numbering) beginner.learn_from_background(cells.background(), run);
    beginner.learn_from_sample(cells, run.first);
    beginner.renew_graph();
    return learnt;
  } catch (const cannot_learn&) {
    return nullptr;
  }
}

runner_ptr start_learning(lesson& learnt, const engine_interface& offers, const job& task) {
  return std::make_unique<learning_runner>(learnt, offers, task);
}

}  // namespace topolife::detail

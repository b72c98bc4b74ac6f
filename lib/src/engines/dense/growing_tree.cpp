// A rule that declares no states may be called only on neighbourhoods that occur, so its tree cannot be explored in
// advance. The circuit is made from the branches that are known, and also marks each cell that needs another. The rule
// is called on those cells, which both finishes the generation and adds their branches. After a few generations there
// are seldom any.
#include "backends/program.hpp"
#include "circuit/tree_circuit.hpp"
#include "engines/dense/learning.hpp"
#include "engines/laps.hpp"
#include "engines/side_planes.hpp"
#include "layouts/grid_layouts.hpp"
#include "stores/packed_store.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {
namespace {

class growing_runner final : public runner {
 public:
  explicit growing_runner(const job& task)
      : rule_(task.rule),
        threads_(task.threads),
        places_(any_layout(grid_layout_of(*rule_->topology()))),
        learner_(*rule_),
        unknown_(plane::zeroed(places_->words(), 0)),
        laps_(places_->words() * word_bits) {
    now_ = clone_of(as_packed(task.start)->bits());
  }

  std::int64_t advance(std::int64_t at_most) override {
    try {
      if (!step()) return 0;
    } catch (const impure_rule&) {
      return 0;
    }
    for (plane& one : next_) places_->seal(one.data());
    std::swap(now_, next_);
    const auto matches_marker = [this] {
      return marker_.size() == now_.size() && !places_->find_difference(now_, marker_);
    };
    return 1 + laps_.laps_in(1, at_most - 1, matches_marker, [this] { marker_ = clone_of(now_); });
  }

  store_ptr finish() override {
    const int states = 1 << now_.size();
    return std::make_shared<const packed_store>(rule_->topology(), places_, std::move(now_), states);
  }

 private:
  /// So many calls take about as long as making a small circuit.
  static constexpr std::size_t calls_a_circuit = 256;

  /// False if the rule is better called.
  bool step() {
    if (!code_ && !learn_from(spread_slots())) return false;
    while (true) {
      if (is_stale_ && !compile()) return false;
      run_circuit();
      const std::vector<std::size_t> slots = unknown_slots();
      if (slots.empty()) return true;
      if (!learn_from(slots)) return false;
      if (slots.size() < calls_a_circuit && next_.size() == now_.size()) {
        // The calls have finished this generation. A rare branch is not worth a new circuit until it has recurred.
        calls_since_circuit_ += slots.size() + (calls_a_circuit / 4);
        is_stale_ = calls_since_circuit_ >= calls_a_circuit;
        return true;
      }
      is_stale_ = true;
    }
  }

  bool compile() {
    constexpr int most_circuits = 64;
    constexpr std::size_t cost_of_calling = 40;
    places_->extend(next_, 1 << now_.size());
    const table_ptr table = table_of(learner_.tree(), *rule_, 1 << now_.size());
    code_.emplace(tree_circuit(places_->grid(), *places_, places_->words(), *table, true));
    sides_.emplace(rule_->topology(), code_->side_inputs());
    is_stale_ = false;
    calls_since_circuit_ = 0;
    // Looking in a direction is a slow call, so for a rule that does, any circuit is faster.
    const auto looks_about = [](const rule_tree::node& node) { return node.asked.what == question::kind::neighbour; };
    return ++circuits_ <= most_circuits &&
           (code_->cost() <= cost_of_calling || std::ranges::any_of(table->tree->nodes, looks_about));
  }

  void run_circuit() {
    std::array<const word*, planes_for(max_states)> inputs{};
    std::array<word*, planes_for(max_states) + 1> outputs{};
    std::ranges::transform(now_, inputs.begin(), [](const plane& one) { return one.data(); });
    std::ranges::transform(next_, outputs.begin(), [](plane& one) { return one.data(); });
    outputs.at(next_.size()) = unknown_.data();
    code_->run(inputs, outputs, threads_, sides_->starts());
  }

  /// Some cells from all over the grid, to start the tree with.
  std::vector<std::size_t> spread_slots() const {
    std::vector<std::size_t> slots(calls_a_circuit);
    for (std::size_t k = 0; k < slots.size(); ++k) slots[k] = mix(k) % rule_->topology()->numbering->slots();
    return slots;
  }

  /// The first `calls_a_circuit` of them.
  std::vector<std::size_t> unknown_slots() const {
    std::int64_t count = 0;
    const std::array<const word*, 1> marks{unknown_.data()};
    places_->for_each_stretch([&](const stretch& cells) { count += count_occupied(marks, cells); });
    std::vector<std::size_t> slots;
    std::vector<any_state> row;
    for (std::size_t slot = 0; slots.size() < std::min(static_cast<std::size_t>(count), calls_a_circuit);
         slot += row.size()) {
      placement place = places_->locate(slot);
      row.assign(place.count = std::min<std::size_t>(place.count, 1 << 12), 0);
      extract(marks[0], place, 0, row.data());
      if (highest_of(row) == 0) continue;
      for (std::size_t k = 0; k < row.size() && slots.size() < calls_a_circuit; ++k) {
        if (row[k] != 0) slots.push_back(slot + k);
      }
    }
    return slots;
  }

  /// Writes the results to `next_`. If one needs more planes, it adds them to `now_`, which makes the circuit stale.
  bool learn_from(std::span<const std::size_t> slots) {
    const any_region& extent = places_->extent();
    const auto state_in = [this](std::size_t slot) { return state_at_bit(now_, places_->locate(slot).bit); };
    std::vector<any_state> looks;
    for (const std::size_t slot : slots) {
      const any_point cell = point_at(extent, slot);
      looks.clear();
      for (const any_point& offset : offsets_at(*rule_->topology(), cell)) {
        if (const auto neighbour = places_->grid().resolve(cell + offset))
          looks.push_back(state_in(index_in(extent, *neighbour)));
      }
      const std::optional<any_state> result = learner_.learn(cell, state_in(slot), looks);
      if (!result) return false;
      places_->extend(now_, *result + 1);
      set_state_at_bit(next_, places_->locate(slot).bit, *result);
    }
    return true;
  }

  rule_ptr rule_;
  unsigned threads_;
  std::shared_ptr<const grid_layout> places_;
  tree_learner learner_;
  std::optional<program> code_;
  std::optional<side_planes> sides_;
  bool is_stale_ = true;
  std::size_t calls_since_circuit_ = 0;
  int circuits_ = 0;
  planes now_;
  planes next_;
  plane unknown_;
  planes marker_;
  lap_finder laps_;
};

}  // namespace

runner_ptr start_growing_tree(const job& task) { return std::make_unique<growing_runner>(task); }

}  // namespace topolife::detail

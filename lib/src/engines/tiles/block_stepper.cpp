#include "engines/tiles/block_stepper.hpp"

#include <topolife/detail/cell_test.hpp>

#include "backends/life_kernel.hpp"
#include "circuit/stencil_circuit.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

class block_view final : public grid_view {
 public:
  explicit block_view(const any_point& sides) : sides_(sides) { sides_[0] = word_bits; }

  wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const override {
    for (std::size_t lower = 0; lower < axis; ++lower) distance *= sides_[lower];
    return gates.moved(from, distance);
  }

 private:
  any_point sides_;
};

word row_of_input(const stencil& shape, const side_input& wanted, any_point cell) {
  word row = 0;
  for (std::size_t bit = 0; bit < word_bits; ++bit, ++cell[0]) {
    const word answer = wanted.asked.test != nullptr ? wanted.asked.test->accepts.at(cell) : shape.class_of(cell);
    row |= (answer >> wanted.digit & 1) << bit;
  }
  return row;
}

}  // namespace

block_stepper::block_stepper(const lattice& grid, const decision_graph& graph, const any_point& sides,
                             std::size_t blocks)
    : sides_(sides),
      phases_(block_phases::under(grid, graph).value()),
      blocks_(blocks),
      depth_(planes_for(graph.states)) {
  for (std::size_t axis = 1; axis < sides.size(); ++axis) {
    spoilt_a_step_ = block_words_ * static_cast<std::size_t>(grid.stencil().reach(axis));
    margin_ += 2 * spoilt_a_step_;
    block_words_ *= static_cast<std::size_t>(sides[axis]);
  }
  margin_ += 2 * vector_words;
  if (is_conway(grid, graph)) return;
  code_.emplace(step_circuit(grid, block_view(sides), round_up(blocks * block_words_, vector_words), graph));
  if (phases_.generations() > 1) uniform_ = uniform_planes(code_->words());
  for (const side_input& wanted : code_->side_inputs()) {
    std::vector<word>& rows = side_rows_.emplace_back();
    for_each_point(phases_.places(),
                   [&](const any_point& start) { rows.push_back(row_of_input(grid.stencil(), wanted, start)); });
  }
}

block_stepper::workspace block_stepper::make_workspace(block_phases::phase usual) const {
  workspace bits;
  for (std::size_t k = 0; k < depth_; ++k) {
    bits.now.push_back(plane::to_overwrite(round_up(blocks_ * block_words_, vector_words), margin_));
    bits.next.push_back(plane::to_overwrite(round_up(blocks_ * block_words_, vector_words), margin_));
  }
  while (bits.sides.size() < side_rows_.size()) {
    bits.side_starts.push_back(bits.sides.emplace_back(plane::to_overwrite(code_->words(), margin_)).data());
  }
  bits.phases.resize(side_rows_.empty() ? 0 : blocks_);
  for (std::size_t block = 0; block < blocks_; ++block) set_phase(bits, block, usual);
  return bits;
}

void block_stepper::set_phase(workspace& bits, std::size_t block, block_phases::phase wanted) const {
  wanted -= static_cast<block_phases::phase>(phases_.generation_of(wanted));  // `step` sees to the time.
  if (side_rows_.empty() || std::exchange(bits.phases[block], wanted) == wanted) return;
  std::size_t row = block * block_words_;
  for_each_row(box_at(phases_.corner_of(wanted), sides_), [&](const any_point& start) {
    const std::size_t of_row = index_in(phases_.places(), phases_.corner_of(phases_.of(start)));
    for (std::size_t k = 0; k < side_rows_.size(); ++k) bits.sides[k].data()[row] = side_rows_[k][of_row];
    ++row;
  });
}

void block_stepper::run_circuit(workspace& bits, std::span<const word_range> wanted, std::int64_t steps_left) const {
  // Starting a circuit costs about as much as Life does over so many words, so a shorter gap is not worth skipping.
  constexpr std::size_t cost_of_start = 32;
  const auto run = [&](word_range words) {
    code_->run_range(bits.now, bits.next, words.first, words.end, bits.side_starts);
  };
  word_range pending{};
  for (std::size_t block = 0; block < wanted.size(); ++block) {
    const word_range needed = sources_of(wanted[block], steps_left);
    const std::size_t first = needed.first / vector_words * vector_words;
    if (block == 0) {
      pending.first = first;
    } else if (first > pending.end && (first - pending.end) * code_->cost() >= cost_of_start) {
      run(std::exchange(pending, {first, first}));
    }
    pending.end = round_up(needed.end, vector_words);
  }
  run(pending);
}

void block_stepper::step(workspace& bits, std::span<const word_range> wanted, interval run) const {
  if (!code_) {
    step_life_blocks(bits.now[0].data(), bits.next[0].data(), {wanted, static_cast<std::size_t>(run.steps)});
    if (run.steps % 2 != 0) std::swap(bits.now, bits.next);
    return;
  }
  for (std::int64_t generation = run.first; generation < run.first + run.steps; ++generation) {
    for (std::size_t k = 0; !uniform_.empty() && k < side_rows_.size(); ++k) {
      const side_input& input = code_->side_inputs()[k];
      if (input.asked.what == question::kind::phase)
        bits.side_starts[k] = uniform_[digit_of_phase(input, generation)].data();
    }
    run_circuit(bits, wanted, run.first + run.steps - 1 - generation);
    std::swap(bits.now, bits.next);
  }
}

}  // namespace topolife::detail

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

block_stepper::block_stepper(const lattice& grid, const rule_table& table, const any_point& sides, std::size_t blocks)
    : sides_(sides),
      phases_(block_phases::under(grid, table.tree.value_or(rule_tree{})).value()),
      blocks_(blocks),
      depth_(planes_for(table.states)) {
  for (std::size_t axis = 1; axis < sides.size(); ++axis) {
    spoilt_a_step_ = block_words_ * static_cast<std::size_t>(grid.stencil().reach(axis));
    margin_ += 2 * spoilt_a_step_;
    block_words_ *= static_cast<std::size_t>(sides[axis]);
  }
  margin_ += 2 * vector_words;
  if (is_conway(grid, table)) return;
  code_.emplace(step_circuit(grid, block_view(sides), round_up(blocks * block_words_, vector_words), table));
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

void block_stepper::step(workspace& bits, std::size_t used, interval run) const {
  constexpr std::size_t costly_circuit = 4;  // It then pays to run each block by itself.
  for (std::int64_t generation = run.first; generation < run.first + run.steps; ++generation) {
    for (std::size_t k = 0; !uniform_.empty() && k < side_rows_.size(); ++k) {
      const side_input& wanted = code_->side_inputs()[k];
      if (wanted.asked.what == question::kind::phase)
        bits.side_starts[k] = uniform_[digit_of_phase(wanted, generation)].data();
    }
    // Each generation spoils more words at either end of a block, and those need not be worked out.
    const std::size_t spoilt =
        std::min(spoilt_a_step_ * static_cast<std::size_t>(generation - run.first + 1), block_words_ / 2);
    const std::size_t skipped = spoilt / vector_words * vector_words;
    if (!code_) {
      step_life_blocks(bits.now[0].data(), bits.next[0].data(), {used, block_words_, spoilt});
    } else if (skipped == 0 || code_->cost() < costly_circuit) {
      code_->run_range(bits.now, bits.next, skipped, round_up(used * block_words_, vector_words) - skipped,
                       bits.side_starts);
    } else {
      for (std::size_t first = 0; first < used * block_words_; first += block_words_)
        code_->run_range(bits.now, bits.next, first + skipped, first + block_words_ - skipped, bits.side_starts);
    }
    std::swap(bits.now, bits.next);
  }
}

}  // namespace topolife::detail

#include "engines/tiles/block_stepper.hpp"

#include "backends/life_kernel.hpp"
#include "circuit/stencil_circuit.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

class block_view final : public grid_view {
 public:
  block_view(const lattice& grid, const any_point& sides, const any_point& corner)
      : grid_(grid), cells_(box_at(corner, sides)) {
    cells_.max[0] = corner[0] + coordinate{word_bits} - 1;
  }

  coordinate bits_along(std::size_t axis) const {
    coordinate bits = 1;
    for (std::size_t lower = 0; lower < axis; ++lower) bits *= length_along(cells_, lower);
    return bits;
  }

  wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const override {
    return gates.moved(from, distance * bits_along(axis));
  }

  wire parity(circuit& gates) const override {
    return gates.constant({}, [&] {
      plane odd = plane::zeroed(gates.words(), 0);
      const auto block_bits = static_cast<std::size_t>(bits_along(grid_.dimensions()));
      for (std::size_t bit = 0; bit < gates.words() * word_bits; ++bit) {
        if (grid_.stencil().is_odd(point_at(cells_, bit % block_bits))) set_bits(odd.data(), bit, 1);
      }
      return odd;
    });
  }

 private:
  const lattice& grid_;
  any_region cells_;
};

}  // namespace

block_stepper::block_stepper(const lattice& grid, const rule_table& table, const any_point& sides,
                             const any_point& corner, std::size_t blocks)
    : blocks_(blocks), depth_(planes_for(table.states)) {
  for (std::size_t axis = 1; axis < sides.size(); ++axis) {
    margin_ += 2 * block_words_ * static_cast<std::size_t>(grid.stencil().reach(axis));
    block_words_ *= static_cast<std::size_t>(sides[axis]);
  }
  margin_ += 2 * vector_words;
  if (is_conway(grid, table)) return;
  code_.emplace(
      step_circuit(grid, block_view(grid, sides, corner), round_up(blocks * block_words_, vector_words), table));
}

block_stepper::workspace block_stepper::make_workspace() const {
  workspace bits;
  for (std::size_t k = 0; k < depth_; ++k) {
    bits.now.push_back(plane::to_overwrite(round_up(blocks_ * block_words_, vector_words), margin_));
    bits.next.push_back(plane::to_overwrite(round_up(blocks_ * block_words_, vector_words), margin_));
  }
  return bits;
}

void block_stepper::step(workspace& bits, std::size_t used, std::int64_t steps) const {
  for (; steps > 0; --steps) {
    if (code_) {
      code_->run(bits.now, bits.next, 1);
    } else {
      step_life_rows(bits.now[0].data(), bits.next[0].data(), round_up(used * block_words_, vector_words));
    }
    std::swap(bits.now, bits.next);
  }
}

}  // namespace topolife::detail

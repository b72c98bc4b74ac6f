#pragma once

#include "bits/intern_table.hpp"
#include "engines/hashlife/leaves.hpp"
#include "engines/tiles/block_stepper.hpp"

namespace topolife::detail {

/// Leaves as rows of bits, which are stepped by the same kernels as tiles. Where blocks have phases, each leaf ends
/// with its own. Squares of different phases are then different nodes, and the forest need know no more.
template <std::size_t Dimensions, int Level>
class bit_leaves {
  using family = family_in<Dimensions>;
  using phase = block_phases::phase;

  static constexpr std::size_t side = std::size_t{1} << Level;
  static constexpr std::size_t rows = power_of(side, Dimensions - 1);
  static constexpr word row_cells = (word{1} << side) - 1;
  static constexpr std::size_t tree_rows = tree_shape{Dimensions, 1}.rows();

  /// In the plane, nodes that are narrower than a word are stepped side by side.
  static constexpr std::size_t abreast = Dimensions == 2 ? word_bits / (2 * side) : 1;

 public:
  static constexpr std::size_t dimensions = Dimensions;
  static constexpr int level = Level;

  static bool needs_phases(const block_phases& phases) {
    return phases.generations() > 1 || !phases.is_constant(any_point::filled(Dimensions, side / 2));
  }

  /// Leaves that are stepped side by side must need no phases.
  bit_leaves(const lattice& grid, const decision_graph& graph)
      : depth_(planes_for(graph.states)),
        kernel_(grid, graph, any_point::filled(Dimensions, 2 * side), Dimensions < 3 ? 4 : 1),
        has_phases_(needs_phases(kernel_.phases())),
        blocks_(kernel_.make_workspace(kernel_.phases().of(tree_shape{Dimensions, 1}.centre()))),
        leaf_((depth_ * rows) + (has_phases_ ? 1 : 0)),
        leaves_(leaf_.size(), leaf_.size()) {
    const std::size_t words = kernel_.block_words();
    for (std::size_t start = 0; start < kernel_.blocks() * words; start += words)
      middles_.push_back({start + (words / 4), start + words - (words / 4)});
  }

  const block_phases* phases() const { return has_phases_ ? &kernel_.phases() : nullptr; }

  part cut(std::span<const leaf_row> from, place_in_leaf place, any_state background, phase where) {
    for (std::size_t plane = 0; plane < depth_; ++plane) {
      for (std::size_t row = 0, source = (plane * tree_rows) + place.row; row < rows; ++row, ++source) {
        const word cells = source < from.size() ? from[source] >> place.x : 0;
        leaf_[(plane * rows) + row] = static_cast<leaf_row>((cells ^ fill_of(background, plane)) & row_cells);
      }
    }
    return intern(where);
  }

  void paste(part leaf, std::span<leaf_row> to, place_in_leaf place, any_state background) const {
    for (std::size_t plane = 0; plane < depth_; ++plane) {
      for (std::size_t row = 0; row < rows; ++row) {
        const word cells = (rows_of(leaf, plane)[row] ^ fill_of(background, plane)) & row_cells;
        to[(plane * tree_rows) + place.row + row] |= static_cast<leaf_row>(cells << place.x);
      }
    }
  }

  part middle(const family& children) {
    load(children, 0);
    return store_middle(0, phase_of_middle(children, 0));
  }

  void find_futures(std::span<const family> nodes, int power, std::span<part> futures) {
    const std::size_t batch = kernel_.blocks() * abreast;
    for (std::size_t first = 0; first < nodes.size(); first += batch) {
      const std::size_t used = std::min(batch, nodes.size() - first);
      for (std::size_t slot = 0; slot < used; ++slot) {
        load(nodes[first + slot], slot);
        if (has_phases_) kernel_.set_phase(blocks_, slot, phase_of(nodes[first + slot]));
      }
      // These are parts of one larger node, so they are all at one time.
      const interval run{has_phases_ ? kernel_.phases().generation_of(phase_of(nodes[first])) : 0,
                         std::int64_t{1} << power};
      kernel_.step(blocks_, std::span(middles_).first(ceil_div(used, abreast)), run);
      for (std::size_t slot = 0; slot < used; ++slot)
        futures[first + slot] = store_middle(slot, phase_of_middle(nodes[first + slot], run.steps));
    }
  }

  std::size_t bytes() const { return leaves_.bytes(); }
  void drop_index() { leaves_.drop_index(); }

 private:
  static constexpr std::size_t row_in_block(std::size_t row) {
    return Dimensions < 3 ? row : (row % side) + (row / side * 2 * side);
  }

  const leaf_row* rows_of(part leaf, std::size_t plane) const { return leaves_[leaf ^ leaf_mark] + (plane * rows); }
  word* block_of(std::size_t slot, std::size_t plane) {
    return blocks_.now[plane].data() + (slot / abreast * kernel_.block_words());
  }

  part intern(phase where) {
    if (has_phases_) leaf_.back() = where;
    return leaf_mark | leaves_.find_or_add(leaf_.data());
  }

  phase phase_of(const family& children) const { return *rows_of(children[0], depth_); }

  phase phase_of_middle(const family& children, std::int64_t steps) const {
    return has_phases_ ? kernel_.phases().moved(phase_of(children), any_point::filled(Dimensions, side / 2), steps) : 0;
  }

  /// A node's leaves, two side by side in each word. Slots are filled in order.
  void load(const family& children, std::size_t slot) {
    const std::size_t x = slot % abreast * 2 * side;
    for (std::size_t plane = 0; plane < depth_; ++plane) {
      for (std::size_t pair = 0; pair < children.size() / 2; ++pair) {
        const leaf_row* const left = rows_of(children[2 * pair], plane);
        const leaf_row* const right = rows_of(children[(2 * pair) + 1], plane);
        word* const to = block_of(slot, plane) + (side * widened(pair, 2, 2 * side));
        for (std::size_t row = 0; row < rows; ++row) {
          word& cells = to[row_in_block(row)];
          cells = (x == 0 ? 0 : cells) | (left[row] | word{right[row]} << side) << x;
        }
      }
    }
  }

  part store_middle(std::size_t slot, phase where) {
    constexpr std::size_t first = side / 2 * widened(power_of(2, Dimensions - 1) - 1, 2, 2 * side);
    const std::size_t x = (slot % abreast * 2 * side) + (side / 2);
    for (std::size_t plane = 0; plane < depth_; ++plane) {
      const word* const from = block_of(slot, plane) + first;
      leaf_row* __restrict const to = &leaf_[plane * rows];
      for (std::size_t row = 0; row < rows; ++row)
        to[row] = static_cast<leaf_row>(from[row_in_block(row)] >> x & row_cells);
    }
    return intern(where);
  }

  std::size_t depth_;
  block_stepper kernel_;
  bool has_phases_;
  block_stepper::workspace blocks_;
  std::vector<word_range> middles_;  // Of each block, along the last axis.
  std::vector<leaf_row> leaf_;       // The one being made.
  intern_table leaves_;
};

}  // namespace topolife::detail

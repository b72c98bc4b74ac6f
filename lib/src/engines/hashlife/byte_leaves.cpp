#include "engines/hashlife/byte_leaves.hpp"

#include <bit>

namespace topolife::detail {
namespace {

constexpr std::size_t rows_a_plane = tree_shape{2, 1}.rows();

}  // namespace

byte_leaves::byte_leaves(const lattice& grid, const decision_graph& graph)
    : graph_(graph), depth_(planes_for(graph.states)) {
  const std::vector<any_point> around = grid.stencil().offsets(2);
  for (const question& asked : graph.questions) {
    const any_point offset = asked.what == question::kind::neighbour ? around[asked.subject] : any_point{0, 0};
    offsets_.push_back(offset[0] + (offset[1] * coordinate{2 * side}));
  }
}

part byte_leaves::cut(std::span<const leaf_row> from, place_in_leaf place, any_state background,
                      block_phases::phase /*where*/) {
  cells leaf;
  leaf.fill(background);
  for (std::size_t plane = 0; plane < std::min(depth_, from.size() / rows_a_plane); ++plane) {
    for (std::size_t y = 0; y < side; ++y) {
      const leaf_row row = from[(plane * rows_a_plane) + place.row + y] >> place.x;
      for (std::size_t x = 0; x < side; ++x) leaf[(y * side) + x] ^= static_cast<any_state>((row >> x & 1) << plane);
    }
  }
  return intern(leaf);
}

void byte_leaves::paste(part leaf, std::span<leaf_row> to, place_in_leaf place, any_state background) const {
  const any_state* const states = cells_of(leaf);
  for (std::size_t index = 0; index < side * side; ++index) {
    for (unsigned bits = states[index] ^ background; bits != 0; bits &= bits - 1) {
      const auto plane = static_cast<std::size_t>(std::countr_zero(bits));
      to[(plane * rows_a_plane) + place.row + (index / side)] |= leaf_row{1} << (place.x + (index % side));
    }
  }
}

part byte_leaves::intern(const cells& leaf) {
  const auto key = std::bit_cast<std::array<std::uint32_t, side>>(leaf);
  return leaf_mark | leaves_.find_or_add<side>(key.data(), leaves_.hash<side>(key.data()));
}

byte_leaves::block byte_leaves::joined(const family_in<2>& children) const {
  block whole;
  for (std::size_t child = 0; child < children.size(); ++child) {
    const any_state* const from = cells_of(children[child]);
    for (std::size_t y = 0; y < side; ++y)
      std::copy_n(from + (y * side), side, &whole[(side * widened(child, 2, 2 * side)) + (y * 2 * side)]);
  }
  return whole;
}

part byte_leaves::middle_of(const block& whole) {
  cells leaf;
  for (std::size_t y = 0; y < side; ++y)
    std::copy_n(&whole[((y + (side / 2)) * 2 * side) + (side / 2)], side, &leaf[y * side]);
  return intern(leaf);
}

/// All the cells go down the graph together, so that no look-up waits for the one before.
template <std::size_t Border>
void byte_leaves::step(block& whole) const {
  constexpr std::size_t width = 2 * (side - Border);
  const auto place_of = [](std::size_t index) {
    return (((index / width) + Border) * 2 * side) + (index % width) + Border;
  };
  std::array<std::uint32_t, width * width> reached;
  reached.fill(graph_.root);
  for (const std::ptrdiff_t offset : offsets_) {
#pragma GCC unroll 36
    for (std::size_t index = 0; index < reached.size(); ++index)
      reached[index] = graph_.branch(reached[index], whole[place_of(index) + static_cast<std::size_t>(offset)]);
  }
#pragma GCC unroll 36
  for (std::size_t index = 0; index < reached.size(); ++index)
    whole[place_of(index)] = static_cast<any_state>(reached[index]);
}

void byte_leaves::find_futures(std::span<const family_in<2>> nodes, int power, std::span<part> futures) {
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    block whole = joined(nodes[index]);
    if (power > 0) step<1>(whole);
    step<2>(whole);
    futures[index] = middle_of(whole);
  }
}

}  // namespace topolife::detail

#include "stores/tree_store.hpp"

#include "base/text/message.hpp"
#include "bits/partition.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <limits>

namespace topolife::detail {
namespace {

using part = cell_tree::part;

constexpr std::uint64_t too_many = std::uint64_t{1} << 63;

bool meet(const any_region& one, const any_region& other) {
  return std::ranges::equal(one.min, other.max, std::less_equal{}) &&
         std::ranges::equal(other.min, one.max, std::less_equal{});
}

/// Visits each part of level `wanted` that is not blank and meets `window`, with its box.
void for_each_part(const cell_tree& tree, int wanted, const any_region& window,
                   const std::function<void(part, const any_region&)>& visit) {
  const auto descend = [&](const auto& self, part index, int level, const any_point& corner) -> void {
    if (index == 0) return;
    const any_region box = cell_tree::box_of(corner, level);
    if (!meet(box, window)) return;
    if (level == wanted) return visit(index, box);
    for (std::size_t k = 0; k < tree.shape.fan(); ++k)
      self(self, tree.node(index)[k], level - 1, cell_tree::corner_of(k, level - 1, corner));
  };
  descend(descend, tree.root, tree.level, tree.corner());
}

/// The same part with one cell changed.
part with_cell(tree_builder& builder, part index, int level, const any_point& corner, const any_point& cell,
               any_state stored) {
  const tree_shape& shape = builder.parts().shape;
  if (level == shape.leaf_level()) {
    std::vector<leaf_row> rows(builder.parts().leaf(index).begin(), builder.parts().leaf(index).end());
    const std::size_t place = index_in(cell_tree::box_of(corner, level), cell);
    for (std::size_t k = 0; k < shape.depth; ++k) {
      leaf_row& row = rows[(k * shape.rows()) + (place / shape.leaf_side())];
      row = (row & ~(1U << place % shape.leaf_side())) | (stored >> k & 1U) << place % shape.leaf_side();
    }
    return builder.leaf(rows);
  }
  std::vector<part> children(builder.parts().node(index).begin(), builder.parts().node(index).end());
  std::size_t k = 0;
  for (std::size_t axis = 0; axis < cell.size(); ++axis)
    k |= static_cast<std::size_t>((cell[axis] - corner[axis]) >> (level - 1)) << axis;
  children[k] = with_cell(builder, children[k], level - 1, cell_tree::corner_of(k, level - 1, corner), cell, stored);
  return builder.node(level, children);
}

}  // namespace

tree_store::tree_store(topology_ptr topology, cell_tree tree, any_state background, int states)
    : store(std::move(topology)),
      tree_(std::move(tree)),
      memory_(4 * static_cast<double>(tree_.children.size() + tree_.rows.size()), "the tree of cells"),
      background_(background),
      states_(states) {}

void tree_store::part_summary::add(const part_summary& inner, std::span<const coordinate> offset) {
  if (inner.population == 0) return;
  for (std::size_t axis = 0; axis < offset.size(); ++axis) {
    first[axis] = std::min(population == 0 ? std::numeric_limits<coordinate>::max() : first[axis],
                           offset[axis] + inner.first[axis]);
    last[axis] = std::max(last[axis], offset[axis] + inner.last[axis]);
  }
  population = inner.population >= too_many - population ? too_many : population + inner.population;
  leaves += inner.leaves;
}

any_region tree_store::part_summary::bounds(const any_point& corner) const {
  return {corner + any_point(std::span(first).first(corner.size())),
          corner + any_point(std::span(last).first(corner.size()))};
}

leaf_row tree_store::occupied(part leaf, std::size_t row) const {
  leaf_row cells = 0;
  for (std::size_t k = 0; k < tree_.shape.depth; ++k) cells |= tree_.leaf(leaf)[(k * tree_.shape.rows()) + row];
  return cells;
}

tree_store::part_summary tree_store::summarise_leaf(part index) const {
  const tree_shape& shape = tree_.shape;
  part_summary whole;
  for (std::size_t row = 0; row < shape.rows(); ++row) {
    const leaf_row cells = occupied(index, row);
    if (cells == 0) continue;
    const std::array offset{coordinate{0}, static_cast<coordinate>(row % shape.leaf_side()),
                            static_cast<coordinate>(row / shape.leaf_side())};
    whole.add({static_cast<std::uint64_t>(std::popcount(cells)),
               0,
               {std::countr_zero(cells)},
               {31 - std::countl_zero(cells)}},
              offset);
  }
  whole.leaves = 1;
  return whole;
}

std::vector<tree_store::part_summary> tree_store::summarise_nodes() const {
  const any_point zero = any_point::filled(tree_.shape.dimensions);
  const auto summarise_node = [&zero](int level, std::span<const part_summary> children) {
    part_summary whole;
    for (std::size_t k = 0; k < children.size(); ++k) whole.add(children[k], cell_tree::corner_of(k, level - 1, zero));
    return whole;
  };
  return tree_.fold<part_summary>([this](part leaf) { return summarise_leaf(leaf); }, summarise_node);
}

const tree_store::part_summary& tree_store::summary() const {
  return summary_.get([this] { return summarise_nodes()[tree_.root]; });
}

void tree_store::count_into(block_counts& counts) const {
  const std::vector<part_summary> nodes = summarise_nodes();
  // The largest parts that are at most half a block wide are counted whole.
  const auto thinnest = static_cast<std::size_t>(std::ranges::min(counts.block()));
  const int level = std::clamp(static_cast<int>(digits_in(thinnest)) - 2, tree_.shape.leaf_level(), tree_.level);
  for_each_part(tree_, level, counts.window(), [&](part index, const any_region& box) {
    if (level == tree_.shape.leaf_level()) {
      std::size_t row = 0;
      for_each_row(box, [&](const any_point& start) { counts.add_bits(start, occupied(index, row++)); });
    } else {
      // The box around the part's cells, so that a lone glider is not smeared.
      counts.spread(nodes[index].bounds(box.min), static_cast<double>(nodes[index].population));
    }
  });
}

std::int64_t tree_store::population() const {
  if (summary().population == too_many) fail<limit_error>("the population passes the limit of 2^63 - 1 on counts");
  return static_cast<std::int64_t>(summary().population);
}

std::optional<any_region> tree_store::bounds() const {
  if (tree_.root == 0) return std::nullopt;
  return summary().bounds(tree_.corner());
}

any_state tree_store::state_in(std::span<const leaf_row> leaf, std::size_t row, std::size_t x) const {
  unsigned stored = 0;
  for (std::size_t k = 0; k < tree_.shape.depth; ++k) stored |= (leaf[(k * tree_.shape.rows()) + row] >> x & 1U) << k;
  return static_cast<any_state>(stored ^ background_);
}

any_state tree_store::at(const any_cell& cell) const {
  return within({cell.get<any_point>(), cell.get<any_point>()}).front();
}

std::vector<any_state> tree_store::within(const any_region& window) const {
  std::vector<any_state> states(static_cast<std::size_t>(volume(window)), background_);
  const std::size_t side = tree_.shape.leaf_side();
  for_each_part(tree_, tree_.shape.leaf_level(), window, [&](part index, const any_region& box) {
    const std::span<const leaf_row> leaf = tree_.leaf(index);
    for_each_point(overlap(box, window), [&](const any_point& cell) {
      states[index_in(window, cell)] = state_in(leaf, index_in(box, cell) / side, index_in(box, cell) % side);
    });
  });
  return states;
}

void tree_store::for_each_bit_row(const bit_row_visitor& visit) const {
  const any_region whole = cell_tree::box_of(tree_.corner(), tree_.level);
  for_each_part(tree_, tree_.shape.leaf_level(), whole, [&](part index, const any_region& box) {
    const leaf_row* cells = tree_.leaf(index).data();
    for (std::size_t plane = 0; plane < tree_.shape.depth; ++plane) {
      for_each_row(box, [&](const any_point& start) { visit(start, plane, *cells++); });
    }
  });
}

void tree_store::for_each(const cell_visitor& visit) const { as_tiled(shared_from_this())->for_each(visit); }

std::optional<any_state> tree_store::state_beyond(int states) const {
  if (states_ <= states) return std::nullopt;
  any_state highest = background_;
  std::vector<const leaf_row*> digits;
  for (part index = 1; index < tree_.leaf_count(); ++index, digits.clear()) {
    tree_.list_planes(index, digits);
    highest =
        std::max(highest, static_cast<any_state>(highest_number<leaf_row>({digits, tree_.shape.rows()}, background_)));
  }
  return highest >= states ? std::optional(highest) : std::nullopt;
}

bool tree_store::equals(const store& other) const {
  const auto* twin = other.held_as<tree_store>();
  if (twin == nullptr || twin->tree_.shape != tree_.shape) return store::equals(other);
  return background_ == twin->background_ && tree_ == twin->tree_;
}

store_ptr tree_store::with(std::span<const placed_state> changes) const {
  int states = states_;
  for (const placed_state& change : changes) states = std::max(states, change.state + 1);
  tree_builder builder({tree_.shape.dimensions, std::max(tree_.shape.depth, planes_for(states))});
  cell_tree whole{.shape = tree_.shape, .level = tree_shape::highest_level};
  whole.root = builder.copy(tree_, whole.level);
  for (const auto& [cell, state] : changes) {
    whole.root =
        with_cell(builder, whole.root, whole.level, whole.corner(), cell.get<any_point>(), state ^ background_);
  }
  return std::make_shared<const tree_store>(topology(), std::move(builder).finish(whole.root, whole.level), background_,
                                            states);
}

}  // namespace topolife::detail

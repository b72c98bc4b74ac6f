// Golly's macrocell format: a line for each node of a quadtree. With two states, a node of 8 x 8 cells is drawn. Nodes
// up to the size of a `cell_tree`'s leaf are drawn into one, and each above that is a node of the tree.

#include "base/cells/distinct_list.hpp"
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"
#include "stores/tree_store.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace topolife::detail {
namespace {

using part = cell_tree::part;

constexpr int drawn_level = 3;
constexpr int drawn_side = 8;

/// A line of the file. Number 0 is empty space.
struct file_node {
  /// It is 2^level cells across.
  int level = 0;
  /// NW, NE, SW, SE. At level 1 they are states.
  std::array<std::uint32_t, 4> quarters{};
  /// In place of those, a byte for each row.
  std::uint64_t drawing = 0;

  auto fields() const { return std::tie(level, quarters, drawing); }
};

file_node read_drawing(const line_reader& lines, std::string_view line) {
  if (!consists_of(line, ".*$"))
    lines.refuse("a node is five numbers or a drawing in . * and $, but this is ", quote(line));
  file_node node{drawn_level};
  std::size_t x = 0;
  std::size_t y = 0;
  for (const char c : line) {
    if (c == '*' && (x >= drawn_side || y >= drawn_side)) lines.refuse("the drawing goes beyond 8 x 8 cells");
    if (c == '*') node.drawing |= std::uint64_t{1} << ((y * drawn_side) + x);
    x = c == '$' ? 0 : x + 1;
    y += c == '$' ? 1 : 0;
  }
  return node;
}

file_node read_node(const line_reader& lines, std::string_view line, std::span<const file_node> earlier) {
  constexpr coordinate deepest = 62;
  const std::vector<std::string_view> words = words_of(line);
  if (words.size() != 5) lines.refuse("a node is a level and four quarters, but this is ", quote(line));
  const coordinate level = read_number(lines, words[0], "the level");
  if (level < 1) lines.refuse("a node's level is at least 1");
  if (level > deepest) lines.refuse<limit_error>("the level ", level, " passes the limit of ", deepest);

  file_node node{static_cast<int>(level)};
  for (std::size_t k = 0; k < node.quarters.size(); ++k) {
    const std::size_t number =
        level == 1 ? number_between<std::size_t>(lines, words[k + 1], 0, max_states - 1, "a state")
                   : number_between(lines, words[k + 1], 0, earlier.size() - 1, "an earlier node's number");
    node.quarters[k] = static_cast<std::uint32_t>(number);
    if (level == 1 || number == 0) continue;
    if (const int own = earlier[number].level; own != level - 1)
      lines.refuse("a node of level ", level, " refers to node ", number, ", which has level ", own);
  }
  return node;
}

/// Draws what falls within a leaf of a node whose corner is at (x, y) there.
void draw(std::span<const file_node> nodes, const file_node& node, int x, int y, const tree_shape& shape,
          std::span<leaf_row> rows) {
  const auto set = [&](int across, int down, std::uint32_t state) {
    if (std::min(across, down) < 0 || std::cmp_greater_equal(std::max(across, down), shape.leaf_side())) return;
    for (std::size_t k = 0; k < shape.depth; ++k)
      rows[(k * shape.rows()) + static_cast<std::size_t>(down)] |= (state >> k & 1U) << across;
  };
  for (std::uint64_t rest = node.drawing; rest != 0; rest &= rest - 1)
    set(x + (std::countr_zero(rest) % drawn_side), y + (std::countr_zero(rest) / drawn_side), 1);
  for (int k = 0; const std::uint32_t quarter : node.quarters) {
    const int half = (1 << node.level) / 2;
    if (quarter != 0 && node.level == 1) set(x + (k % 2), y + (k / 2), quarter);
    if (quarter != 0 && node.level > 1)
      draw(nodes, nodes[quarter], x + (k % 2 * half), y + (k / 2 * half), shape, rows);
    ++k;
  }
}

cell_tree tree_of_file(std::span<const file_node> nodes) {
  std::uint32_t highest = 1;
  for (const file_node& node : nodes)
    highest = std::max(highest, node.level == 1 ? std::ranges::max(node.quarters) : 0);
  const tree_shape shape{2, digits_in(highest)};
  tree_builder builder(shape);
  const auto leaf_with = [&](const file_node& node, int x, int y) {
    std::vector<leaf_row> rows(shape.leaf_size());
    draw(nodes, node, x, y, shape, rows);
    return builder.leaf(rows);
  };

  // A small root is shared among the four leaves that meet at the centre.
  if (const file_node& root = nodes.back(); root.level <= shape.leaf_level()) {
    const int after = -(1 << root.level) / 2;
    const int before = after + static_cast<int>(shape.leaf_side());
    const std::array leaves{leaf_with(root, before, before), leaf_with(root, after, before),
                            leaf_with(root, before, after), leaf_with(root, after, after)};
    const part top = builder.node(shape.leaf_level() + 1, leaves);
    return std::move(builder).finish(top, shape.leaf_level() + 1);
  }
  std::vector<part> made(nodes.size());
  for (std::size_t number = 1; number < nodes.size(); ++number) {
    file_node node = nodes[number];
    if (node.level == shape.leaf_level()) made[number] = leaf_with(node, 0, 0);
    if (node.level <= shape.leaf_level()) continue;
    for (std::uint32_t& quarter : node.quarters) quarter = made[quarter];
    made[number] = builder.node(node.level, node.quarters);
  }
  return std::move(builder).finish(made.back(), nodes.back().level);
}

/// Writes each node the first time that it is met.
class node_writer {
 public:
  node_writer(const cell_tree& tree, bool draws, const text_sink& out) : tree_(tree), draws_(draws), out_(out) {
    written_.insert({});
  }

  void write_all() {
    const auto write_leaf = [this](part leaf) {
      return write_square(tree_.leaf(leaf), tree_.shape.leaf_level(), 0, 0);
    };
    const auto write_node = [this](int level, std::span<const std::uint32_t> quarters) {
      return write({level, {quarters[0], quarters[1], quarters[2], quarters[3]}});
    };
    tree_.fold<std::uint32_t>(write_leaf, write_node);
  }

 private:
  /// Gives the node's number or, at level 0, the cell's state.
  std::uint32_t write_square(std::span<const leaf_row> rows, int level, std::size_t x, std::size_t y) {
    file_node node{level};
    if (level == 0) {
      std::uint32_t state = 0;
      for (std::size_t k = 0; k < tree_.shape.depth; ++k) state |= (rows[(k * tree_.shape.rows()) + y] >> x & 1U) << k;
      return state;
    }
    if (level == drawn_level && draws_) {
      for (std::size_t k = 0; k < drawn_side; ++k)
        node.drawing |= std::uint64_t{rows[y + k] >> x & 0xff} << (k * drawn_side);
    } else {
      for (std::size_t k = 0; k < 4; ++k)
        node.quarters[k] = write_square(rows, level - 1, x + (k % 2 << (level - 1)), y + (k / 2 << (level - 1)));
    }
    return write(node);
  }

  std::uint32_t write(const file_node& node) {
    if (node.drawing == 0 && std::ranges::max(node.quarters) == 0) return 0;
    const std::size_t before = written_.size();
    const std::uint32_t number = written_.insert(node);
    if (number < before) return number;
    std::string line = node.drawing == 0 ? concat(node.level, ' ', joined(node.quarters, " ")) : "";
    for (std::uint64_t rows = node.drawing; rows != 0; rows >>= drawn_side) {
      for (std::uint64_t row = rows & 0xff; row != 0; row >>= 1) line += (row & 1) != 0 ? '*' : '.';
      line += '$';
    }
    out_(line + '\n');
    return number;
  }

  const cell_tree& tree_;
  bool draws_;
  const text_sink& out_;
  distinct_list<file_node> written_{"the macrocell tree"};
};

}  // namespace

pattern read_macrocell(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::absolute;
  budgeted_vector<file_node> nodes("the macrocell tree", 1);
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty() || line.starts_with('[')) continue;
    if (const auto rule = tagged_value(line, 'R')) {
      file.header.rule = *rule;
    } else if (const auto generation = tagged_value(line, 'G')) {
      file.header.generation = read_number(lines, *generation, "the generation");
    } else if (line.starts_with("#FRAME")) {
      lines.refuse("this is a timeline of many worlds, which cannot be opened");
    } else if (line.starts_with('#')) {
      read_comment(lines, line, file.header);
    } else {
      nodes.push_back(is_digit(line[0]) ? read_node(lines, line, nodes) : read_drawing(lines, line));
    }
  }
  const lattice plane(std::vector(2, axis::unbounded()), stencil::ball(stencil::norm::chebyshev, 1));
  cell_tree tree = tree_of_file(nodes);
  const int states = 1 << tree.shape.depth;
  file.tree = std::make_shared<const tree_store>(std::make_shared<const topology_data>(lattice_topology(plane)),
                                                 std::move(tree), 0, states);
  file.for_each_run = [cells = file.tree](const run_visitor& visit) {
    cells->for_each([&visit](const any_cell& cell, any_state state) { visit({cell.get<any_point>(), 1, state, 1}); });
  };
  return file;
}

void write_macrocell(const world_data& world, const pattern_header& header, const text_sink& out) {
  const std::optional<any_region> box = bounds_in_file(world, header, 2, "macrocell");
  if (box && std::max({-box->min[0], box->max[0] + 1, 1 - box->min[1], box->max[1]}) > coordinate_limit / 2)
    fail<limit_error>("macrocell is limited to 2^61 cells from the origin; coords is not");
  const auto* const held = world.cells->held_as<tree_store>();
  std::optional<cell_tree> made;
  if (held == nullptr || held->tree().shape.dimensions != 2)
    made = tree_of(*world.cells, header.offset.value_or(any_point{0, 0}));

  pattern_header own = header;
  own.rule.clear();
  own.generation = 0;
  out(concat("[M2] (topolife)\n", header.rule.empty() ? "" : concat("#R ", header.rule, '\n'),
             header.generation == 0 ? "" : concat("#G ", header.generation, '\n'), comment_lines(own, '#')));

  node_writer(made ? *made : held->tree(), !header.has_many_states && !has_many_states(world), out).write_all();
}

}  // namespace topolife::detail

// Golly's macrocell format: a line for each node of a quadtree. With two states, a node of 8 x 8 cells is drawn.
#include "formats/formats.hpp"
#include "formats/quadtree.hpp"

namespace topolife::detail {
namespace {

constexpr int leaf_level = 3;
constexpr std::size_t leaf_side = 8;

using leaf = std::array<std::array<bool, leaf_side>, leaf_side>;

class macrocell_reader {
 public:
  explicit macrocell_reader(std::string_view text) : lines_(text) {}

  pattern read() && {
    pattern file;
    file.placed = pattern::anchor::absolute;
    while (lines_.next()) {
      const std::string_view line = trimmed(lines_.line());
      if (line.empty() || line.starts_with('[')) continue;
      if (const auto rule = tagged_value(line, 'R')) {
        file.header.rule = *rule;
      } else if (const auto generation = tagged_value(line, 'G')) {
        file.header.generation = read_number(lines_, *generation, "the generation");
      } else if (line.starts_with("#FRAME")) {
        lines_.refuse("this is a timeline of many worlds, which cannot be opened");
      } else if (line.starts_with('#')) {
        read_comment(lines_, line, file.header);
      } else {
        numbered_.push_back(is_digit(line[0]) ? read_node(line) : read_leaf(line));
      }
    }
    file.tree = std::make_shared<const quadtree>(std::move(builder_).finish(numbered_.back().index));
    file.for_each_run = [tree = file.tree](const run_visitor& visit) { tree->for_each_run(visit); };
    return file;
  }

 private:
  struct numbered_node {
    std::uint32_t index;
    int level;
  };

  std::uint32_t square_of(const leaf& cells, std::size_t x, std::size_t y, int level) {
    if (level == 0) return cells[y][x] ? 1 : 0;
    const std::size_t half = std::size_t{1} << (level - 1);
    return builder_.join(level,
                         {square_of(cells, x, y, level - 1), square_of(cells, x + half, y, level - 1),
                          square_of(cells, x, y + half, level - 1), square_of(cells, x + half, y + half, level - 1)});
  }

  numbered_node read_leaf(std::string_view line) {
    if (!consists_of(line, ".*$"))
      lines_.refuse("a node is five numbers or a drawing in . * and $, but this is ", quote(line));
    leaf cells{};
    std::size_t x = 0;
    std::size_t y = 0;
    for (const char c : line) {
      if (c == '*' && (x >= leaf_side || y >= leaf_side)) lines_.refuse("the drawing goes beyond 8 x 8 cells");
      if (c == '*') cells[y][x] = true;
      x = c == '$' ? 0 : x + 1;
      y += c == '$' ? 1 : 0;
    }
    return {square_of(cells, 0, 0, leaf_level), leaf_level};
  }

  numbered_node read_node(std::string_view line) {
    constexpr coordinate deepest = 62;
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() != 5) lines_.refuse("a node is a level and four quarters, but this is ", quote(line));
    const coordinate level = read_number(lines_, words[0], "the level");
    if (level < 1) lines_.refuse("a node's level is at least 1");
    if (level > deepest) lines_.refuse<limit_error>("the level ", level, " passes the limit of ", deepest);

    std::array<std::uint32_t, 4> quarters{};
    for (std::size_t k = 0; k < quarters.size(); ++k) {
      const coordinate number = read_number(lines_, words[k + 1], "a quarter");
      if (level == 1) {
        if (number < 0 || number >= max_states) lines_.refuse("the state ", number, " is not from 0 to 255");
        quarters[k] = static_cast<std::uint32_t>(number);
        continue;
      }
      if (number < 0 || number >= std::ssize(numbered_)) {
        lines_.refuse("the node refers to node ", number, ", but only ", numbered_.size() - 1, " come before it");
      }
      const numbered_node& part = numbered_[static_cast<std::size_t>(number)];
      if (number != 0 && part.level != level - 1) {
        lines_.refuse("a node of level ", level, " refers to node ", number, ", which has level ", part.level);
      }
      quarters[k] = part.index;
    }
    return {builder_.join(static_cast<int>(level), quarters), static_cast<int>(level)};
  }

  line_reader lines_;
  quadtree_builder builder_;
  budgeted_vector<numbered_node> numbered_{"the macrocell tree", 1};
};

bool is_alive(const quadtree& tree, std::uint32_t index, std::size_t x, std::size_t y) {
  for (int level = leaf_level; level > 0 && index != 0; --level) {
    index = tree.nodes[index].quarters[(x >> (level - 1) & 1) + (2 * (y >> (level - 1) & 1))];
  }
  return index != 0;
}

std::string drawing_of(const quadtree& tree, std::uint32_t index) {
  std::string text;
  for (std::size_t y = 0; y < leaf_side; ++y) {
    for (std::size_t x = 0; x < leaf_side; ++x) text += is_alive(tree, index, x, y) ? '*' : '.';
    while (text.ends_with('.')) text.pop_back();
    text += '$';
  }
  while (text.ends_with("$$")) text.pop_back();
  return text;
}

}  // namespace

pattern read_macrocell(const shared_text& text) { return macrocell_reader(*text).read(); }

void write_macrocell(const world_data& world, const pattern_header& header, const text_sink& out) {
  const quadtree tree = quadtree_of(world, header);
  pattern_header own = header;
  own.rule.clear();
  own.generation = 0;
  out(concat("[M2] (topolife)\n", header.rule.empty() ? "" : concat("#R ", header.rule, '\n'),
             header.generation == 0 ? "" : concat("#G ", header.generation, '\n'), comment_lines(own, '#')));

  const int lowest = header.has_many_states || has_many_states(world) ? 1 : leaf_level;
  std::vector<std::uint32_t> numbers(tree.nodes.size());
  std::uint32_t written = 0;
  for (std::uint32_t index = 1; index < tree.nodes.size(); ++index) {
    const auto& [level, quarters] = tree.nodes[index];
    if (level < lowest) continue;
    numbers[index] = ++written;
    std::string line = std::to_string(level);
    for (const std::uint32_t part : quarters) line += concat(' ', level == 1 ? part : numbers[part]);
    out((level == leaf_level && lowest == leaf_level ? drawing_of(tree, index) : line) + '\n');
  }
}

}  // namespace topolife::detail

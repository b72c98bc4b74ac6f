#include "patterns/formats.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

struct place_in_rle3 {
  coordinate side;
  any_point position;
};

/// RLE3's grid is a cubic torus that starts at 0. A world that is such a cube stays where it is. Any other goes in the
/// middle of the largest that Golly has, or of a larger one if it must.
place_in_rle3 place_in_cube(const lattice& grid, const any_region& box) {
  const coordinate own_side = grid.axes()[0].length;
  if (grid.axes() == std::vector(3, axis::wrapped(own_side))) return {std::max<coordinate>(own_side, 3), box.min};
  place_in_rle3 place{std::max(largest_golly_cube, std::ranges::max(box.max - box.min) + 1), box.min};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    // The offset that leads back must itself be a coordinate.
    place.position[axis] = std::min((place.side - length_along(box, axis)) / 2, box.min[axis] + coordinate_limit - 1);
  }
  return place;
}

class run_encoder {
 public:
  run_encoder(const any_point& corner, bool has_letters, const text_sink& out)
      : corner_(corner), place_(corner), has_letters_(has_letters), out_(out) {}

  void add(const run& cells) {
    for (std::size_t axis = place_.size(); axis-- > 1;) {
      if (cells.start[axis] == place_[axis]) continue;
      put(cells.start[axis] - place_[axis], axis == 1 ? "$" : "/");
      place_[axis] = cells.start[axis];
      for (std::size_t lower = 0; lower < axis; ++lower) place_[lower] = corner_[lower];
    }
    put(cells.start[0] - place_[0], has_letters_ ? "." : "b");
    put(cells.length, has_letters_ ? letters_of(cells.state) : "o");
    place_[0] = cells.start[0] + cells.length;
  }

  void finish() {
    put(1, "!");
    out_(line_ + '\n');
  }

 private:
  static std::string letters_of(int state) {
    constexpr int letters = 24;
    const auto last = static_cast<char>('A' + ((state - 1) % letters));
    return state <= letters ? std::string{last} : std::string{static_cast<char>('o' + ((state - 1) / letters)), last};
  }

  void put(coordinate count, std::string_view symbol) {
    constexpr std::size_t longest_line = 70;
    if (count == 0) return;
    const std::string digits = count == 1 ? "" : std::to_string(count);
    if (line_.size() + digits.size() + symbol.size() > longest_line) {
      out_(line_ += '\n');
      line_.clear();
    }
    (line_ += digits) += symbol;
  }

  any_point corner_;
  any_point place_;
  bool has_letters_;
  const text_sink& out_;
  std::string line_;
};

}  // namespace

void write_rle(const world_data& world, const pattern_header& header, bool is_3d, const text_sink& out) {
  const std::size_t dimensions = is_3d ? 3 : 2;
  const std::optional<any_region> found = bounds_in_file(world, header, dimensions, is_3d ? "RLE3" : "RLE");
  const any_region box = found.value_or(any_region{any_point::filled(dimensions), any_point::filled(dimensions, -1)});
  const auto size = [&box](std::size_t axis) { return length_along(box, axis); };
  if (std::ranges::max(box.max - box.min) >= coordinate_limit / 2) {
    fail<limit_error>("the world is too wide for run-length data; coords can hold it");
  }

  if (static_cast<double>(population_of(world)) > most_cells_in_file) {
    fail<limit_error>("run-length data is limited to 2^36 live cells; macrocell is not");
  }
  // The format has places of its own for the rule and the generation.
  pattern_header own = header;
  own.rule.clear();
  own.rule_files.clear();
  own.generation = 0;
  const std::string generation = header.generation == 0 ? "" : concat(is_3d ? " gen=" : " Gen=", header.generation);
  if (is_3d) {
    const auto [side, position] = place_in_cube(world.topology->require_lattice("RLE3"), box);
    if (position != box.min) own.offset = box.min - position;
    out(concat("3D version=1 size=", side, " pos=", joined(position, ","), generation, '\n', comment_lines(own, '#'),
               "x=", size(0), " y=", size(1), " z=", size(2), header.rule.empty() ? "" : " rule=", header.rule, '\n'));
  } else {
    out(concat("#CXRLE Pos=", joined(box.min, ","), generation, '\n', comment_lines(own, '#'), "x = ", size(0),
               ", y = ", size(1), header.rule.empty() ? "" : ", rule = ", header.rule, '\n'));
  }

  run_encoder encoder(box.min, has_many_states(world), out);
  for_each_run_in_file(world, header, dimensions, [&encoder](const run& cells) { encoder.add(cells); });
  encoder.finish();
  for (line_reader lines(header.rule_files); lines.next();) out(harmless_line(lines.line()) + '\n');
}

}  // namespace topolife::detail

#pragma once

#include <topolife/detail/world_data.hpp>
#include <topolife/io/file_format.hpp>

#include "bytes/atomic_file.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

// Pattern files as cells and uninterpreted strings. What the strings mean is the notation's business.
namespace topolife::detail {

/// All that a file says besides its cells. Strings are empty where it is silent.
struct pattern_header {
  description about;
  std::string rule;
  std::string topology;
  std::string neighbours;
  std::int64_t generation = 0;
  /// Of the graph or the mesh that the topology names.
  std::string digest{};
  /// The state of the cells that are not listed. Listed cells have this state and the empty one swapped.
  std::optional<any_state> background{};
  /// Added to the file's coordinates, this gives the world's.
  std::optional<any_point> offset{};
  /// For reading: the version in the file's topolife line, if it has one.
  std::optional<int> version{};
  /// The text of the rule files that the rule needs, each from its "@RULE" line.
  std::string rule_files{};
  /// For writing: the rule has more than two states, whether or not any cell has.
  bool has_many_states = false;
};

/// Cells in one state, from a point rightward.
struct run {
  const any_point& start;
  coordinate length;
  any_state state;
  std::size_t line;
};

using run_visitor = std::function<void(const run&)>;
using label_visitor = std::function<void(const cell_words& label, any_state state, std::size_t line)>;

class tree_store;

/// A file that has been recognised. Its cells are parsed each time they are asked for, and never held as a list.
struct pattern {
  enum class anchor : std::uint8_t {
    none,      // The cells start at 0 for want of a position.
    absolute,  // The coordinates are where the cells are.
    middle     // The cells belong in the middle of the grid.
  };

  pattern_header header;
  std::size_t dimensions = 2;
  anchor placed = anchor::none;
  /// The size that the file declares, which does not limit its cells.
  std::optional<any_point> size;
  /// It follows Golly in what it lists under birth on zero.
  bool follows_golly = true;
  /// It is RLE with no final "!".
  bool lacks_end = false;
  /// States past the rule's are only colours.
  bool has_colours = false;
  /// It has only B and O for cells, so under a two-state rule it is RLE in capitals.
  bool may_be_capitals = false;

  std::function<void(const run_visitor&)> for_each_run;
  /// Only for coords, whose lines may be the names of cells.
  std::function<void(const label_visitor&)> for_each_label;
  /// Set for the formats that hold only cells: our own bordered `text`, and `npy`. An array of one dimension may be the
  /// cells of any finite topology in their order.
  std::optional<file_format> bare_format;
  /// Why the rule in the header cannot be run, where only the reader can know. Another rule may still be given.
  std::string rule_refusal;
  /// It has cells that were left out, such as those that a script would add.
  bool has_unread_cells = false;
  /// Only for macrocell files: the cells, on a plane.
  std::shared_ptr<const tree_store> tree;

  std::vector<std::string> warnings;
  /// Only for coords: those that hold unless its lines are the names of cells.
  std::vector<std::string> warnings_as_points;
};

/// How to take a file that could be two things.
enum class pattern_reading : std::uint8_t { unsaid, grid, coords, negative };

struct reading_hints {
  /// The topology's cells are not points.
  bool expects_labels = false;
  /// Of the file's name, in lower case and less any ".gz".
  std::string extension{};
  /// Of the topology that was asked for; 0 if that does not say.
  std::size_t dimensions = 0;
  pattern_reading as = pattern_reading::unsaid;
};

/// Tells the format from the bytes, which are not gzipped. Errors name the line.
pattern read_pattern(std::string bytes, const reading_hints& hints);

struct pattern_survey {
  std::optional<any_region> bounds;
  double population = 0;
  any_state highest_state = 0;
};

/// Checks every run, and that the population is within the limit.
pattern_survey survey(const pattern& file);

struct placed_pattern {
  world_data world;
  double clipped = 0;
};

/// The pattern moved by `shift`, which has the lattice's dimension. Cells that miss the lattice are counted and left
/// out if `clips`, and are otherwise an error.
placed_pattern place_on_lattice(const pattern& file, const pattern_survey& found, const topology_ptr& topology,
                                const any_point& shift, bool clips);

/// For a topology that is not a lattice.
world_data place_by_name(const pattern& file, const topology_ptr& topology);

/// The side of the largest grid that Golly's 3-d script has.
inline constexpr coordinate largest_golly_cube = 100;

/// Writes the cells that are not empty, moved by minus the header's offset. If the format cannot hold the world, it
/// throws before writing anything.
void write_pattern(const world_data& world, const pattern_header& header, file_format format, const text_sink& out);

}  // namespace topolife::detail

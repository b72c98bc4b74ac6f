// From a file's runs or names to a world.
#include <topolife/arrays.hpp>

#include "base/text/utf8.hpp"
#include "graphs/entities.hpp"
#include "patterns/formats.hpp"
#include "stores/bit_rows.hpp"
#include "stores/tree_store.hpp"
#include "topology/geometry.hpp"

#include <map>

namespace topolife::detail {
namespace {

/// The part of a run that is on the lattice, as its first place along x and its length.
std::pair<coordinate, coordinate> part_inside(const lattice& grid, any_point start, coordinate length) {
  const axis& x = grid.axes()[0];
  const bool has_ends = x.ends != gluing::unbounded;
  const coordinate end = std::min(start[0] + length, has_ends ? x.origin + x.length : coordinate_limit);
  start[0] = std::max(start[0], has_ends ? x.origin : 1 - coordinate_limit);
  return {start[0], start[0] < end && grid.contains(start) ? end - start[0] : 0};
}

class name_finder {
 public:
  explicit name_finder(const topology_data& topology) : topology_(topology) {}

  std::optional<any_cell> find(const cell_words& label) {
    // A function of `any_cell` names no type, but its cells are likely to be of its origin's.
    const cell_type* type = topology_.cell;
    if (type == nullptr && topology_.origin && !topology_.numbering) type = &cell_access::type(*topology_.origin);
    // A person may write a name with its spaces bare.
    for (const cell_words& reading : {label, cell_words{joined(label, " ")}}) {
      if (std::optional<any_cell> cell = type != nullptr ? type->parse(reading) : std::nullopt) return cell;
    }
    // A type that can only be printed, or a mixture of types, is known by printing every cell.
    const numbering* const numbers = topology_.numbering.get();
    if (numbers == nullptr) return std::nullopt;
    for (; next_slot_ < numbers->slots(); ++next_slot_) {
      if (!numbers->is_vacant(next_slot_))
        printed_.emplace(cell_access::spelling(numbers->cell_at(next_slot_)), next_slot_);
    }
    if (printed_.count(label) > 1) fail("several of the topology's cells are written as ", quote(joined(label, " ")));
    const auto found = printed_.find(label);
    return found != printed_.end() ? std::optional(numbers->cell_at(found->second)) : std::nullopt;
  }

 private:
  const topology_data& topology_;
  std::multimap<cell_words, std::size_t> printed_;
  std::size_t next_slot_ = 0;
};

}  // namespace

pattern_survey survey(const pattern& file) {
  pattern_survey found;
  if (file.tree) {
    while (const std::optional<any_state> higher = file.tree->state_beyond(found.highest_state + 1))
      found.highest_state = *higher;
    return {file.tree->bounds(), file.tree->rough_population(), found.highest_state};
  }
  file.for_each_run([&found](const run& cells) {
    include(found.bounds, cells.start);
    found.bounds->max[0] = std::max(found.bounds->max[0], cells.start[0] + cells.length - 1);
    found.highest_state = std::max(found.highest_state, cells.state);
    found.population += static_cast<double>(cells.length);
    if (found.population > most_cells_in_file)
      fail<limit_error>("line ", cells.line, ": the live cells pass the limit of 2^36");
  });
  return found;
}

placed_pattern place_on_lattice(const pattern& file, const pattern_survey& found, const topology_ptr& topology,
                                const any_point& shift, bool clips) {
  const lattice& grid = topology->require_lattice("placing a pattern");
  const auto moved = [&](const any_point& p) {
    any_point place = shift;
    for (std::size_t axis = 0; axis < std::min(p.size(), place.size()); ++axis) place[axis] += p[axis];
    return place;
  };
  const bool fits =
      !found.bounds || (grid.contains(moved(found.bounds->min)) && grid.contains(moved(found.bounds->max)));
  if (file.tree && shift == any_point{0, 0} && is_all_unbounded(grid)) {
    const int states = std::max(found.highest_state + 1, 2);
    return {{topology, std::make_shared<const tree_store>(topology, file.tree->tree(), 0, states)}};
  }
  if (found.population > most_cells_in_file)
    fail<limit_error>("the live cells pass the limit of 2^36 for this topology");

  row_writer writer(topology, found.population);
  double clipped = 0;
  file.for_each_run([&](const run& cells) {
    any_point start = moved(cells.start);
    coordinate length = cells.length;
    if (!fits) {
      const auto [first, inside] = part_inside(grid, start, length);
      if (inside < length && !clips) {
        if (grid.contains(start)) start[0] += inside;
        naming_errors(concat("line ", cells.line), [&] { topology->require(start); });
      }
      clipped += static_cast<double>(length - inside);
      std::tie(start[0], length) = std::pair(first, inside);
    }
    if (length > 0) writer.add_run(start, length, cells.state);
  });
  return {{topology, std::move(writer).finish()}, clipped};
}

world_data place_by_name(const pattern& file, const topology_ptr& topology) {
  if (file.bare_format == file_format::npy && file.dimensions == 1) {
    budgeted_vector<any_state> states("the list of states", static_cast<std::size_t>(file.size.value()[0]));
    file.for_each_run(
        [&states](const run& some) { std::fill_n(states.begin() + some.start[0], some.length, some.state); });
    return world_from_bytes(topology, states, std::nullopt);
  }
  placed_states cells("the list of cells");
  if (!file.for_each_label) fail("its cells lie on a grid, but the topology is not one; only coords can name any cell");
  name_finder names(*topology);
  file.for_each_label([&](const cell_words& label, any_state state, std::size_t line) {
    std::optional<any_cell> cell = names.find(label);
    // Up to version 2, names that a graph has in Latin-1 were saved in UTF-8, and GML's entities were saved as written.
    if (cell && !topology->contains(*cell) && file.header.version.value_or(3) <= 2) {
      const std::string name = joined(label, " ");
      for (const std::string& spelling :
           {converted(name, "UTF-8", "WINDOWS-1252").value_or(""), without_entities(name)}) {
        if (const std::optional<any_cell> own = names.find({spelling}); own && topology->contains(*own)) cell = own;
      }
    }
    if (!cell) fail("line ", line, ": ", quote(joined(label, " ")), " is not the name of a cell in this topology");
    naming_errors(concat("line ", line), [&] { topology->require(*cell); });
    cells.push_back({*cell, state});
  });
  return world_from(topology, cells);
}

}  // namespace topolife::detail

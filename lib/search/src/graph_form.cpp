// The graph has a vertex for each cell that is ever alive, coloured by its states in turn. It has another for each cell
// that reads one of those: its *eye*, which is joined to all the live cells that it reads, and by way of a marked
// vertex to the cell itself. Links between cells that stay empty cannot matter, and are left out.
#include "graph_form.hpp"

#include "base/message.hpp"
#include "digest.hpp"
#include "nauty/canonical_form.hpp"

#include <map>

namespace topolife::detail {

std::string graph_form(const habitat& home, std::span<const cell_list> phases) {
  const topology_data& topology = *access::data(home.topology());
  coloured_graph shape;
  cell_index cells("the cells around an object");
  for (std::size_t time = 0; time < phases.size(); ++time) {
    for (const auto& [cell, state] : phases[time]) {
      const std::size_t number = cells.insert(cell);
      shape.colours.resize(cells.size(), "cell");
      shape.colours[number] += concat(' ', time, '=', state);
    }
  }
  const std::size_t live = cells.size();
  std::vector<any_cell> around;
  for (std::size_t number = 0; number < live; ++number) {
    (topology.readers ? topology.readers : topology.neighbours)(cells[number], around);
    for (const any_cell& reader : around) cells.insert(reader);
  }

  const auto add_vertex = [&shape](std::string colour) {
    shape.colours.push_back(std::move(colour));
    return static_cast<int>(shape.colours.size()) - 1;
  };
  const auto join_by_way_of = [&](int one, std::string colour, std::size_t other) {
    const int between = add_vertex(std::move(colour));
    shape.edges.insert(shape.edges.end(), {{one, between}, {between, static_cast<int>(other)}});
  };
  for (std::size_t number = 0; number < cells.size(); ++number) {
    topology.neighbours(cells[number], around);
    const int eye = add_vertex(only_counts(home.rule()) ? "eye" : concat("eye ", around.size()));
    if (number < live) join_by_way_of(eye, "own", number);
    std::map<std::size_t, int> times_read;
    for (const any_cell& other : around) {
      if (const auto found = cells.find(other); found && *found < live) ++times_read[*found];
    }
    for (const auto& [other, times] : times_read) {
      if (times == 1) {
        shape.edges.emplace_back(eye, other);
      } else {
        join_by_way_of(eye, concat("times ", times), other);
      }
    }
  }
  return short_digest(canonical_form(shape));
}

}  // namespace topolife::detail

// The graph has a vertex for each cell that is ever alive, coloured by its states in turn. It has another for each cell
// that reads one of those: its *eye*, which is joined to all the live cells that it reads, and by way of a marked
// vertex to the cell itself. Links between cells that stay empty cannot matter, and are left out.
//
// *Twins* are cells that nothing in that graph tells apart, such as the leaves of a hub. nauty takes cubic time in
// their number, so where there are many, one stands for each family, and its colour says how large that is.

#include "graph_form.hpp"

#include "base/text/message.hpp"
#include "digest.hpp"
#include "nauty/canonical_form.hpp"

#include <map>
#include <numeric>
#include <tuple>

namespace topolife::detail {
namespace {

/// A code may never change, so twins are merged only where there are more than nauty can bear.
constexpr std::size_t most_twins_apart = 128;

/// How many times, or with what weight in all, each cell is read, or reads, by its number.
using link_counts = std::map<std::size_t, double>;

struct nearby_cell {
  /// Empty for a cell that never lives.
  std::string history{};
  std::string eye{};
  link_counts reads{};
  link_counts read_by{};
  /// How many cells it stands for: none, if a twin stands for it.
  std::size_t family = 1;
};

/// The cells that ever live, and then the others that read them.
std::vector<nearby_cell> cells_near(const habitat& home, std::span<const cell_list> phases) {
  const topology_data& topology = *access::data(home.topology());
  std::vector<nearby_cell> near;
  cell_index cells("the cells around an object");
  for (std::size_t time = 0; time < phases.size(); ++time) {
    for (const auto& [cell, state] : phases[time]) {
      const std::size_t number = cells.insert(cell);
      if (number == near.size()) near.push_back({"cell"});
      near[number].history += concat(' ', time, '=', state);
    }
  }
  const std::size_t live = cells.size();
  std::vector<any_cell> around;
  std::vector<double> weights;
  for (std::size_t number = 0; number < live; ++number) {
    topology.presumed_readers()(cells[number], around);
    for (const any_cell& reader : around) cells.insert(reader);
  }
  near.resize(cells.size());
  for (std::size_t number = 0; number < cells.size(); ++number) {
    topology.links_of(cells[number], around, weights);
    weights.resize(around.size(), 1);
    near[number].eye = only_counts(home.rule()) ? "eye" : concat("eye ", std::reduce(weights.begin(), weights.end()));
    for (std::size_t place = 0; place < around.size(); ++place) {
      const auto found = cells.find(around[place]);
      if (!found || *found >= live) continue;
      near[number].reads[*found] += weights[place];
      near[*found].read_by[number] += weights[place];
    }
  }
  return near;
}

void merge_twins(std::vector<nearby_cell>& near) {
  if (near.size() <= most_twins_apart) return;
  using likeness = std::tuple<const std::string&, const std::string&, const link_counts&, const link_counts&>;
  std::map<likeness, std::vector<std::size_t>> families;
  for (std::size_t number = 0; const nearby_cell& one : near)
    families[std::tie(one.history, one.eye, one.reads, one.read_by)].push_back(number++);
  if (near.size() - families.size() <= most_twins_apart) return;
  for (const auto& [alike, members] : families) {
    for (const std::size_t number : members) near[number].family = number == members.front() ? members.size() : 0;
  }
}

coloured_graph graph_of(const std::vector<nearby_cell>& near) {
  coloured_graph shape;
  const auto add_vertex = [&shape](std::string colour) {
    shape.colours.push_back(std::move(colour));
    return static_cast<int>(shape.colours.size()) - 1;
  };
  const auto join_by_way_of = [&](int one, std::string colour, int other) {
    const int between = add_vertex(std::move(colour));
    shape.edges.insert(shape.edges.end(), {{one, between}, {between, other}});
  };
  std::vector<int> vertex_of(near.size());
  for (std::size_t number = 0; number < near.size(); ++number) {
    if (near[number].family != 0 && !near[number].history.empty()) vertex_of[number] = add_vertex(near[number].history);
  }
  for (std::size_t number = 0; number < near.size(); ++number) {
    const nearby_cell& one = near[number];
    if (one.family == 0) continue;
    const int eye = add_vertex(one.family == 1 ? one.eye : concat(one.eye, " of ", one.family, " twins"));
    if (!one.history.empty()) join_by_way_of(eye, "own", vertex_of[number]);
    for (const auto& [other, times] : one.reads) {
      if (near[other].family == 0) continue;
      if (times == 1) {
        shape.edges.emplace_back(eye, vertex_of[other]);
      } else {
        join_by_way_of(eye, concat("times ", times), vertex_of[other]);
      }
    }
  }
  return shape;
}

}  // namespace

std::string graph_form(const habitat& home, std::span<const cell_list> phases) {
  std::vector<nearby_cell> near = cells_near(home, phases);
  merge_twins(near);
  return short_digest(canonical_form(graph_of(near)));
}

bool may_be_alike(const habitat& home, const cell_list& one, const cell_list& other) {
  return home.cells_reading(one).size() == home.cells_reading(other).size();
}

}  // namespace topolife::detail

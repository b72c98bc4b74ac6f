// Counts a stencil an axis at a time. Cut across its first axis, a stencil is a row of slices, each a stencil of one
// dimension fewer. Equal slices are summed once, and a run of them by doubling:
//
//     . # .                 # # #
//     # # #   two columns   # # #   one column, so Moore costs O(d log r)
//     . # .   differ        # # #   additions a cell rather than (2r + 1)^d
#include "circuit/stencil_circuit.hpp"

#include "circuit/rule_circuit.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

namespace topolife::detail {
namespace {

/// Each cell's view of `from` at the cell `offset` away.
wire look_at(circuit& gates, const grid_view& view, wire from, const any_point& offset) {
  for (std::size_t axis = offset.size(); axis-- > 0;) from = view.look(gates, from, axis, offset[axis]);
  return from;
}

std::vector<wire> class_digits(circuit& gates, const stencil& shape) {
  return gates.told({question::kind::cell_class}, digits_in(shape.classes() - 1));
}

class stencil_counter {
 public:
  stencil_counter(circuit& gates, const lattice& grid, const grid_view& view, wire counted, std::size_t width)
      : gates_(gates), grid_(grid), view_(view), cell_(tally::of(counted)), width_(width) {}

  /// For a stencil of one or two classes. A ball's count takes in the cell itself.
  tally count() {
    const stencil& shape = grid_.stencil();
    if (const auto measure = shape.measure()) return *ball(*measure, 0, full_allowance(*measure, shape.reach(0)));
    const auto of_class = [&](std::size_t number) {
      return *listed(0, shape.offsets_of_class(grid_.dimensions(), number));
    };
    if (shape.classes() == 1) return of_class(0);
    return select(gates_, class_digits(gates_, shape)[0], of_class(1), of_class(0));
  }

 private:
  /// Sums are made once and never move, so equal ones have equal addresses.
  using sum = const tally*;
  using slices = std::map<coordinate, sum>;

  sum keep(adder&& terms) { return &sums_.emplace_back(std::move(terms).total()); }

  tally look(sum from, std::size_t axis, coordinate distance) {
    return from->mapped([&](wire bit) { return view_.look(gates_, bit, axis, distance); });
  }

  sum ball(stencil::norm measure, std::size_t axis, coordinate allowance) {
    if (axis == grid_.dimensions()) return &cell_;
    sum& known = balls_[{axis, allowance}];
    if (known != nullptr) return known;
    slices row;
    for (coordinate distance = 0; allowance_after(measure, allowance, distance) >= 0; ++distance) {
      row[distance] = row[-distance] = ball(measure, axis + 1, allowance_after(measure, allowance, distance));
    }
    return known = along(axis, row);
  }

  /// The offsets are zero on the axes before `axis`.
  sum listed(std::size_t axis, std::vector<any_point> offsets) {
    std::ranges::sort(offsets);
    sum& known = lists_[{axis, offsets}];
    if (known != nullptr) return known;
    if (axis == grid_.dimensions()) {
      adder repeats(gates_, width_);
      for (std::size_t copy = 0; copy < offsets.size(); ++copy) repeats.add(cell_);
      return known = keep(std::move(repeats));
    }
    std::map<coordinate, std::vector<any_point>> cut;
    for (any_point& offset : offsets) {
      const coordinate distance = std::exchange(offset[axis], 0);
      cut[distance].push_back(offset);
    }
    slices row;
    for (auto& [distance, slice] : cut) row[distance] = listed(axis + 1, std::move(slice));
    return known = along(axis, row);
  }

  sum along(std::size_t axis, const slices& row) {
    adder terms(gates_, width_);
    for (auto run = row.begin(); run != row.end();) {
      const auto [first, slice] = *run;
      coordinate end = first;
      for (; run != row.end() && run->first == end && run->second == slice; ++run) ++end;
      add_run(terms, slice, axis, first, end);
    }
    return keep(std::move(terms));
  }

  void add_run(adder& terms, sum slice, std::size_t axis, coordinate first, coordinate end) {
    constexpr coordinate shortest_doubled = 4;
    if (end - first < shortest_doubled) {
      for (coordinate distance = first; distance < end; ++distance) terms.add(look(slice, axis, distance));
      return;
    }
    // By an abrupt end, a window must start from its side that is nearer the cell.
    const coordinate turn = view_.ends_abruptly(axis) ? std::clamp<coordinate>(0, first, end) : first;
    if (first < turn) terms.add(look(window(slice, axis, turn - first, -1), axis, turn - 1));
    if (turn < end) terms.add(look(window(slice, axis, end - turn, 1), axis, turn));
  }

  /// The sum of `length` slices, from each cell on in `direction`.
  sum window(sum slice, std::size_t axis, coordinate length, coordinate direction) {
    if (length == 1) return slice;
    sum& known = windows_[{slice, axis, length * direction}];
    if (known != nullptr) return known;
    const sum half = window(slice, axis, length / 2, direction);
    adder terms(gates_, width_);
    terms.add(*half);
    terms.add(look(half, axis, length / 2 * direction));
    if (length % 2 != 0) terms.add(look(slice, axis, (length - 1) * direction));
    return known = keep(std::move(terms));
  }

  circuit& gates_;
  const lattice& grid_;
  const grid_view& view_;
  tally cell_;
  std::size_t width_;
  std::deque<tally> sums_;
  std::map<std::pair<std::size_t, coordinate>, sum> balls_;
  std::map<std::pair<std::size_t, std::vector<any_point>>, sum> lists_;
  std::map<std::tuple<sum, std::size_t, coordinate>, sum> windows_;
};

class lattice_wires final : public neighbour_wires {
 public:
  lattice_wires(const lattice& grid, const grid_view& view) : grid_(grid), view_(view) {}

  /// Each cell takes the neighbour that has this place in its own class's list; low if that list is shorter.
  wire look(circuit& gates, wire from, std::size_t place) const override {
    const auto from_class = [&](std::size_t number) -> outcome {
      const std::vector<any_point> offsets = grid_.stencil().offsets_of_class(grid_.dimensions(), number);
      return std::vector{place < offsets.size() ? look_at(gates, view_, from, offsets[place]) : low};
    };
    return by_number(gates, class_digits(gates, grid_.stencil()), classes(), from_class).value().front();
  }

  std::size_t places() const override { return static_cast<std::size_t>(grid_.stencil().size(grid_.dimensions())); }
  std::size_t classes() const override { return grid_.stencil().classes(); }
  wire presence(circuit& gates) const override {
    return has_open_edge(grid_) ? neighbour_wires::presence(gates) : high;
  }

  /// With many classes it is cheaper to pick out each cell's own neighbours first, and to add only once.
  tally count(circuit& gates, const question& asked, wire counted, std::size_t width) const override {
    if (classes() > 2) return neighbour_wires::count(gates, asked, counted, width);
    return stencil_counter(gates, grid_, view_, counted, width).count();
  }

  bool counts_self() const override { return grid_.stencil().measure().has_value(); }

 private:
  const lattice& grid_;
  const grid_view& view_;
};

}  // namespace

netlist step_circuit(const lattice& grid, const grid_view& view, std::size_t words, const decision_graph& graph) {
  return rule_circuit(circuit(words, planes_for(graph.states)), lattice_wires(grid, view), graph);
}

}  // namespace topolife::detail

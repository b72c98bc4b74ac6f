#pragma once

#include <topolife/detail/decision_graph.hpp>

#include "circuit/tally.hpp"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace topolife::detail {

/// The bits of a number at each cell; nothing for a case that cannot occur, which a circuit may answer as it likes.
using outcome = std::optional<std::vector<wire>>;

/// `answer(n)` wherever `digits`, from the lowest, spell n. That is always below `end`.
outcome by_number(circuit& gates, std::span<const wire> digits, std::size_t end,
                  const std::function<outcome(std::size_t)>& answer);

/// Whether each cell adds to a count.
wire is_counted(circuit& gates, const decision_graph& graph, std::span<const wire> state, const question& asked);

/// How a circuit sees each cell's neighbours, on one kind of topology and layout.
class neighbour_wires {
 public:
  virtual ~neighbour_wires() = default;

  /// `from` at one neighbour of each cell; low where there is none. On a lattice, places are those of the stencil.
  virtual wire look(circuit& gates, wire from, std::size_t place) const = 0;
  /// How many there are; none, if only counts can be had.
  virtual std::size_t places() const = 0;
  virtual std::size_t classes() const { return 1; }

  /// Set at every bit that a look can reach and that is a cell.
  virtual wire presence(circuit& gates) const { return gates.told({question::kind::presence}, 1).front(); }
  /// How many of each cell's neighbours are set in `counted`, which is what `asked` counts; to `width` digits.
  virtual tally count(circuit& gates, const question& asked, wire counted, std::size_t width) const;
  /// Whether that takes in the cell itself.
  virtual bool counts_self() const { return false; }
};

/// One generation. The state is the first of the circuit's inputs.
netlist rule_circuit(circuit gates, const neighbour_wires& around, const decision_graph& graph);

}  // namespace topolife::detail

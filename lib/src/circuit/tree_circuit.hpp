#pragma once

#include "circuit/tally.hpp"
#include "rule/tabulation.hpp"

namespace topolife::detail {

/// How a circuit sees each cell's neighbours, on one kind of topology and layout.
class neighbour_wires {
 public:
  virtual ~neighbour_wires() = default;

  virtual std::size_t highest_degree() const = 0;
  virtual std::size_t classes() const { return 1; }

  /// Set at every bit that a look can reach and that is a cell.
  virtual wire presence(circuit& gates) const = 0;

  /// How many of each cell's neighbours are set in `counted`, which is what `asked` counts.
  virtual tally count(circuit& gates, const question& asked, wire counted) const = 0;
  virtual tally degree(circuit& gates) const = 0;

  /// Whether those two take in the cell itself.
  virtual bool counts_self() const { return false; }

  /// Whether the next can be used. Where it is for a lattice, its places are those of the stencil.
  virtual bool can_look() const { return true; }

  /// `from` at one neighbour of each cell; low where there is none. Places from 0 to `places()` cover them all.
  virtual wire look(circuit& gates, wire from, std::size_t place) const = 0;
  virtual std::size_t places() const { return highest_degree(); }
};

/// What every topology that is no lattice has in common.
class graph_wires : public neighbour_wires {
 public:
  explicit graph_wires(std::size_t highest_degree) : highest_degree_(highest_degree) {}

  std::size_t highest_degree() const final { return highest_degree_; }
  wire presence(circuit& gates) const final { return gates.told({question::kind::presence}, 1).front(); }
  tally degree(circuit& gates) const final { return told_count(gates, {question::kind::degree}); }

 protected:
  tally told_count(circuit& gates, const question& asked) const {
    return {gates.told(asked, digits_in(highest_degree_)), low, static_cast<std::int64_t>(highest_degree_)};
  }

 private:
  std::size_t highest_degree_;
};

/// One generation under a table that has a tree.
netlist tree_circuit(const neighbour_wires& around, std::size_t words, const rule_table& table);

}  // namespace topolife::detail

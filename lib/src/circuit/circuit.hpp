#pragma once

#include "base/cells/distinct_list.hpp"
#include "circuit/netlist.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace topolife::detail {

/// A boolean function of whole planes, built a gate at a time. Constants are folded and equal gates are shared, so a
/// plain description of a rule comes out small.
class circuit {
 public:
  struct sum {
    wire ones;
    wire twos;
  };

  /// For planes of so many words, of which `inputs` will be given.
  circuit(std::size_t words, std::size_t inputs);

  std::size_t words() const { return words_; }
  std::vector<wire> inputs();

  /// A plane that is the same at every step. `make_plane` is called once for each key.
  wire constant(const std::array<std::int64_t, 3>& key, const std::function<plane()>& make_plane);

  /// The digits of the answer to a question, from the lowest, as side inputs.
  std::vector<wire> told(const question& asked, std::size_t digits);

  /// Each bit's view of the one `bits` further along. That is free when it is a whole number of words.
  wire moved(wire from, std::int64_t bits);

  /// The same function of other planes, which stand in for the first inputs.
  wire as_if(wire from, std::span<const wire> others);

  wire negate(wire a);
  wire both(wire a, wire b);
  wire either(wire a, wire b);
  wire differ(wire a, wire b);
  wire unless(wire a, wire b);
  wire select(wire which, wire yes, wire no);
  sum add(wire a, wire b, wire c = low);

  netlist finish(std::vector<wire> outputs) &&;

 private:
  wire make(const gate& wanted);
  bool is_negation(wire a, wire of) const;

  std::size_t words_;
  std::size_t inputs_;
  distinct_list<gate> gates_{"the rule's circuit"};
  std::vector<extra_plane> extras_;
  std::map<std::array<std::int64_t, 3>, wire> known_constants_;
};

}  // namespace topolife::detail

#pragma once

#include "backends/program.hpp"

#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace topolife::detail {

/// One bit of every cell: a gate's output, read `offset` words further along the plane.
struct wire {
  std::size_t gate = 0;
  std::ptrdiff_t offset = 0;

  friend auto operator<=>(const wire&, const wire&) = default;
};

inline constexpr wire low{0};
inline constexpr wire high{1};

struct gate {
  operation what;
  std::array<wire, 3> in{};
  std::size_t parameter = 0;

  friend auto operator<=>(const gate&, const gate&) = default;
};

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

  /// Each bit's view of the one `bits` further along. That is free when it is a whole number of words.
  wire moved(wire from, std::int64_t bits);

  wire negate(wire a);
  wire both(wire a, wire b);
  wire either(wire a, wire b);
  wire differ(wire a, wire b);
  wire unless(wire a, wire b);
  wire select(wire which, wire yes, wire no);
  sum add(wire a, wire b, wire c = low);

  program compile(std::span<const wire> outputs) &&;

 private:
  wire make(const gate& wanted);
  bool is_negation(wire a, wire of) const;

  std::size_t words_;
  std::size_t inputs_;
  reservation memory_;
  std::vector<gate> gates_;
  std::map<gate, std::size_t> known_;
  planes constants_;
  std::map<std::array<std::int64_t, 3>, wire> known_constants_;
};

/// Gives each gate its range of words and its buffer. An input's parameter counts the inputs, then the constants.
program schedule(std::vector<gate> gates, std::span<const wire> outputs, program shape);

}  // namespace topolife::detail

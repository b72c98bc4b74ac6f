#pragma once

#include <topolife/neighbourhood.hpp>

#include "base/arithmetic.hpp"
#include "bits/plane.hpp"

#include <array>
#include <compare>
#include <span>
#include <tuple>
#include <variant>

// A circuit as data. It says what is to be computed, and nothing of how; that is for a back end.
namespace topolife::detail {

/// What is done to each word of up to three operands, `a`, `b` and `c`.
enum class operation : std::uint8_t {
  input,     // The plane whose number is the parameter: the inputs come first, then the extras.
  carry,     // The twos of the adder `a`, which is the gate just before it.
  fill,      // Every bit is the parameter.
  slide,     // The bits of `a` from the parameter up, then those of the next word.
  negate,    // ~a
  both,      // a & b
  either,    // a | b
  differ,    // a ^ b
  unless,    // a & ~b
  select,    // a ? b : c
  half_add,  // The ones of a + b.
  full_add,  // The ones of a + b + c.
};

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

  /// As many of `in` as it reads.
  std::span<const wire> operands() const {
    constexpr std::array<std::size_t, 12> counts{0, 1, 0, 1, 1, 2, 2, 2, 2, 3, 2, 3};  // In the order of `operation`.
    return std::span(in).first(counts[static_cast<std::size_t>(what)]);
  }

  auto fields() const {
    return std::tuple(what, parameter, in[0].gate, in[0].offset, in[1].gate, in[1].offset, in[2].gate, in[2].offset);
  }
};

/// One binary digit of something that a circuit must be told about each cell, besides its state. It is whoever runs
/// the circuit that knows which cell each bit is, and so supplies the plane.
struct side_input {
  question asked;
  std::size_t digit = 0;

  friend bool operator==(const side_input&, const side_input&) = default;
};

inline std::size_t digit_of_phase(const side_input& wanted, std::int64_t generation) {
  return static_cast<std::size_t>(floor_mod(generation, static_cast<std::int64_t>(wanted.asked.subject))) >>
             wanted.digit &
         1;
}

/// A plane that is the same at every run, or one that is to be supplied.
using extra_plane = std::variant<plane, side_input>;

struct netlist {
  /// Each reads only gates that come before it.
  budgeted_vector<gate> gates;
  std::vector<wire> outputs;
  /// How many planes the state has.
  std::size_t inputs;
  std::vector<extra_plane> extras;
  /// The length of every plane.
  std::size_t words;
};

}  // namespace topolife::detail

#pragma once

#include <topolife/detail/topology_data.hpp>

#include "bits/kernels.hpp"

#include <functional>
#include <optional>
#include <span>

namespace topolife::detail {

/// A word in which two worlds have different cells.
struct difference {
  std::size_t plane;
  std::size_t index;
  word lanes;

  bool tells_apart(const planes& left, const planes& right) const {
    return ((left[plane].data()[index] ^ right[plane].data()[index]) & lanes) != 0;
  }
};

/// Where in a plane each slot of a finite topology lies. One is chosen for each topology, and all its worlds share it.
class layout {
 public:
  virtual ~layout() = default;

  virtual std::size_t words() const = 0;

  /// How far beyond a plane a step may read.
  virtual std::size_t margin() const = 0;

  virtual placement locate(std::size_t slot) const = 0;

  /// Once the cells' bits are written, sets the other bits to whatever reading and stepping expect.
  virtual void seal(word* bits) const = 0;

  /// Covers each cell once, and otherwise only bits that sealing clears.
  virtual void for_each_stretch(const std::function<void(const stretch&)>& visit) const {
    visit({0, words(), ~word{0}});
  }

  /// Adds empty planes until there are enough for so many states.
  void extend(planes& bits, int states) const;

  /// Exclusive-ors states into consecutive slots, which writes them if the slots were empty.
  void toggle(planes& bits, std::size_t slot, std::span<const any_state> states) const;

  /// Exclusive-ors one plane's bits into up to 64 consecutive slots.
  void toggle_bits(word* bits, std::size_t slot, word cells) const;

  void read(const planes& bits, std::size_t slot, std::span<any_state> states) const;
  std::optional<difference> find_difference(const planes& left, const planes& right) const;
};

/// A plane in the topology's layout that is set at each bit which is a cell's own, and not a copy or padding.
std::shared_ptr<const plane> cell_bits_of(const topology_data& topology);

/// The topology's own layout. It must be finite.
std::shared_ptr<const layout> layout_of(const topology_data& topology);

}  // namespace topolife::detail

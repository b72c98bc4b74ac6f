#pragma once

#include <topolife/detail/topology_data.hpp>

#include "bits/plane.hpp"

#include <functional>
#include <optional>
#include <span>

namespace topolife::detail {

/// The bits of `count` consecutive slots: the first is `bit`, and each is `stride` (1 or 64) after the one before.
struct placement {
  std::size_t bit;
  std::size_t stride;
  std::size_t count;
};

/// Consecutive words, in each of which the bits of `lanes` are cells.
struct stretch {
  std::size_t first;
  std::size_t words;
  word lanes;
};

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

  void read(const planes& bits, std::size_t slot, std::span<any_state> states) const;
  std::optional<difference> find_difference(const planes& left, const planes& right) const;
};

std::shared_ptr<const layout> layout_of(const topology_data& topology);

}  // namespace topolife::detail

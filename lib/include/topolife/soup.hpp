#pragma once

#include <topolife/cell.hpp>
#include <topolife/state.hpp>

#include <cstdint>
#include <span>

namespace topolife {

class soup;

namespace detail {

inline constexpr int soup_bits = 53;

constexpr bool is_below(std::uint64_t hash, std::uint64_t threshold) {
  return mix(hash) >> (64 - soup_bits) < threshold;
}

/// The cells from `start` rightward, on vector instructions.
void sample_soup(const soup& state, const any_point& start, std::span<any_state> row);

/// The cells that have these hashes.
void sample_soup(const soup& state, std::span<const std::uint64_t> hashes, std::span<any_state> states);

}  // namespace detail

/// A random state that is a pure function of the cell: the same on every platform, engine and thread count.
class soup {
 public:
  /// Each cell is alive with probability `density`, which must be from 0 to 1.
  explicit soup(double density, std::uint64_t seed = 0);

  template <regular_cell Cell>
  bool operator()(const Cell& cell) const {
    if constexpr (std::same_as<Cell, any_cell>) {
      return is_alive(detail::cell_access::hash(cell));
    } else {
      return is_alive(detail::cell_hash(cell));
    }
  }

 private:
  friend void detail::sample_soup(const soup& state, const any_point& start, std::span<any_state> row);

  friend void detail::sample_soup(const soup& state, std::span<const std::uint64_t> hashes,
                                  std::span<any_state> states);

  bool is_alive(std::uint64_t hash) const { return detail::is_below(hash + key_, threshold_); }

  std::uint64_t key_;
  std::uint64_t threshold_ = 0;
};

}  // namespace topolife

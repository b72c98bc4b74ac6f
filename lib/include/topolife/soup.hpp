#pragma once

#include <topolife/cell.hpp>
#include <topolife/state.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace topolife {

class soup;
class mixed_soup;

namespace detail {

inline constexpr int soup_bits = 53;

constexpr bool is_below(std::uint64_t hash, std::uint64_t threshold) {
  return mix(hash) >> (64 - soup_bits) < threshold;
}

/// The cells from `start` rightward, much faster than one by one.
void sample_soup(const soup& state, const any_point& start, std::span<any_state> row);
void sample_soup(const mixed_soup& state, const any_point& start, std::span<any_state> row);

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

/// A soup of many states. The cells in state 1 are those of a `soup` with the first share and the same seed.
class mixed_soup {
 public:
  /// Each cell is in state 1, 2, ... with these probabilities, and is otherwise empty. There may be up to 255, none
  /// negative, whose sum is at most 1.
  explicit mixed_soup(const std::vector<double>& shares, std::uint64_t seed = 0);

  template <regular_cell Cell>
  any_state operator()(const Cell& cell) const {
    if constexpr (std::same_as<Cell, any_cell>) {
      return state_for(detail::cell_access::hash(cell));
    } else {
      return state_for(detail::cell_hash(cell));
    }
  }

 private:
  friend void detail::sample_soup(const mixed_soup& state, const any_point& start, std::span<any_state> row);

  /// The draws below `end` that no earlier band has.
  struct band {
    std::uint64_t end;
    any_state state;
  };

  static constexpr int leading_bits = 8;

  any_state state_for(std::uint64_t hash) const {
    const std::uint64_t draw = detail::mix(hash + key_) >> (64 - detail::soup_bits);
    std::size_t number = first_band_[draw >> (detail::soup_bits - leading_bits)];
    while (draw >= bands_[number].end) ++number;
    return bands_[number].state;
  }

  std::uint64_t key_;
  std::vector<band> bands_;
  /// Where to start looking, by a draw's leading bits. It is nearly always the right band, so the branch is predicted.
  std::array<std::uint8_t, 1 << leading_bits> first_band_{};
};

}  // namespace topolife

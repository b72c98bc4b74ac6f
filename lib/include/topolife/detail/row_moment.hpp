#pragma once

#include <topolife/memory.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace topolife::detail {

class rule_clock;
class space_trial;

/// Time and chance in the loop, for one seed.
///
/// Draws are made for *groups* of 128 cells, and a cell's *place* is its number among the cells of the groups that are
/// selected. Once a draw has been asked for about as many times as there are groups, its first eight binary digits are
/// made for them all, as a byte for each cell. That byte nearly always settles the answer.
class row_moment {
 public:
  /// A trial, if there is one, says how each draw falls.
  row_moment(std::uint64_t seed, rule_clock* clock, space_trial* trial = nullptr)
      : seed_(seed), clock_(clock), trial_(trial) {}

  void select(std::int64_t generation, std::span<const std::uint64_t> groups);

  /// The same moment and groups, for a part of the rule.
  row_moment& with_seed(std::uint64_t seed);

  std::uint64_t seed() const { return seed_; }
  rule_clock* clock() const { return clock_; }

  /// The clock is not told of this.
  std::int64_t now() const { return generation_; }

  std::int64_t generation() {
    if (!has_told_generation_) tell_generation();
    return generation_;
  }

  int phase(std::int64_t period) {
    if (period != period_) find_phase(period);
    return phase_;
  }

  bool chance(std::size_t draw, std::size_t place, double probability) {
    if (const std::uint8_t* const bytes = first_digits(draw);
        bytes != nullptr && probability >= 0 && probability <= 1) {
      const int threshold = static_cast<int>(probability * 256);
      if (bytes[place] != threshold) return bytes[place] < threshold;
    }
    return exact_chance(draw, place, probability);
  }

  /// A pick has many thresholds that a byte may leave open, so it also has the next eight digits.
  int pick(std::size_t draw, std::size_t place, int count) {
    if (const std::uint8_t* const later = later_digits(draw); later != nullptr && count > 0) {
      const std::int64_t least = std::int64_t{first_digits_[draw][place] << 8 | later[place]} * count;
      if (least >> 16 == (least + count - 1) >> 16) return static_cast<int>(least >> 16);
    }
    return exact_pick(draw, place, count);
  }

 private:
  static constexpr std::size_t most_kept_draws = 16;

  const std::uint8_t* first_digits(std::size_t draw) const {
    return draw < most_kept_draws ? first_digits_[draw] : nullptr;
  }

  const std::uint8_t* later_digits(std::size_t draw) const {
    return draw < most_kept_draws ? later_digits_[draw] : nullptr;
  }

  const std::uint8_t* make_digits(std::size_t draw, std::size_t first);
  void tell_generation();
  void find_phase(std::int64_t period);
  bool exact_chance(std::size_t draw, std::size_t place, double probability);
  int exact_pick(std::size_t draw, std::size_t place, int count);
  void note_draw(std::size_t draw);
  bool is_below(std::size_t draw, std::size_t place, std::uint64_t threshold);

  std::uint64_t seed_;
  rule_clock* clock_;
  space_trial* trial_;
  std::int64_t generation_ = 0;
  bool has_told_generation_ = false;
  std::int64_t period_ = 1;  // The last that was asked about.
  int phase_ = 0;
  std::span<const std::uint64_t> groups_;
  std::array<const std::uint8_t*, most_kept_draws> first_digits_{};
  std::array<const std::uint8_t*, most_kept_draws> later_digits_{};
  std::array<std::uint32_t, most_kept_draws> times_asked_{};
  std::vector<budgeted_vector<std::uint8_t>> bytes_;  // Two for each draw.
  std::vector<std::unique_ptr<row_moment>> with_other_seeds_;
};

}  // namespace topolife::detail

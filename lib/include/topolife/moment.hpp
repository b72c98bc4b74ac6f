#pragma once

#include <topolife/detail/row_moment.hpp>
#include <topolife/detail/surroundings.hpp>

#include <cstdint>

namespace topolife {

namespace detail {
/// Throws unless it is from 0 to 1.
void require_probability(double probability);

// What a moment does for a cell that is called alone.
std::int64_t generation_for(surroundings around);
int phase_for(surroundings around, std::int64_t period);
bool chance_for(surroundings around, std::size_t draw, double probability);
int pick_for(surroundings around, std::size_t draw, int count);
}  // namespace detail

/// Time and chance, for a rule that takes this as its last parameter. It is a view, valid during the call.
///
/// A draw is a pure function of the rule's seed, the generation, the cell and how many draws came before it in the
/// call. So it is the same on every platform, engine and thread count.
class moment {
 public:
  explicit moment(const detail::surroundings& around) : around_(&around) {}

  /// That of the world being read. Prefer `phase`, which lets the rule keep a period.
  std::int64_t generation() const { return is_looping() ? time().generation() : detail::generation_for(*around_); }

  /// The generation modulo `period`, from 0.
  int phase(std::int64_t period) const {
    return is_looping() ? time().phase(period) : detail::phase_for(*around_, period);
  }

  /// A draw that is true with this probability. One below 0 or above 1 is an error.
  bool chance(double probability) const {
    const std::size_t draw = around_->draws++;
    return is_looping() ? time().chance(draw, draw_place(), probability)
                        : detail::chance_for(*around_, draw, probability);
  }

  /// A draw that is equally likely to be any number from 0 to `count - 1`.
  int pick(int count) const {
    const std::size_t draw = around_->draws++;
    return is_looping() ? time().pick(draw, draw_place(), count) : detail::pick_for(*around_, draw, count);
  }

 private:
  bool is_looping() const { return around_->loop.is_looping; }
  detail::row_moment& time() const { return *around_->loop.time; }
  std::size_t draw_place() const { return around_->loop.draw_place; }

  const detail::surroundings* around_;
};

}  // namespace topolife

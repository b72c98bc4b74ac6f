#include <topolife/cell.hpp>
#include <topolife/moment.hpp>

#include "base/arithmetic.hpp"
#include "base/random/draws.hpp"
#include "base/text/message.hpp"
#include "rule/rule_clock.hpp"
#include "rule/script.hpp"

#include <limits>
#include <optional>
#include <ostream>
#include <tuple>
#include <utility>

namespace topolife {
namespace detail {
namespace {

/// The digits that were last made for a draw. The next cell is often in the same group.
class recent_draw {
 public:
  void select(std::uint64_t seed, std::int64_t generation, std::size_t number, std::uint64_t group) {
    const std::tuple wanted(seed, generation, number);
    if (std::exchange(source_, wanted) != wanted) {
      stream_ = draw_stream::of(seed, generation, number);
      known_ = 0;
    }
    if (std::exchange(group_, group) != group) known_ = 0;
  }

  bool is_below(std::size_t bit, std::uint64_t threshold) {
    for (std::size_t digit = 0; threshold != 0; ++digit, threshold <<= 1) {
      if (digit == known_) {
        draw_digits(stream_, group_, digit, std::span(digits_).subspan(digit).first<digits_at_once>());
        known_ += digits_at_once;
      }
      if ((digits_[digit][bit / 64] >> bit % 64 & 1) != threshold >> 63) return threshold >> 63 != 0;
    }
    return false;
  }

 private:
  std::optional<std::tuple<std::uint64_t, std::int64_t, std::size_t>> source_;
  draw_stream stream_{};
  std::uint64_t group_ = 0;
  std::size_t known_ = 0;
  std::array<ars::block, most_digits> digits_{};
};

bool is_draw_below(const surroundings& around, std::size_t number, std::uint64_t threshold) {
  if (around.when.clock != nullptr) around.when.clock->note_period(0);
  const question asked{question::kind::chance, number, threshold, around.seed};
  if (around.when.script != nullptr) return around.noted(asked, is_scripted_to_pass(*around.when.script, asked));

  static thread_local std::array<recent_draw, 4> recent;
  recent_draw& draw = recent[number % recent.size()];
  const std::uint64_t place = place_in_draws(*around.cell) + around.further;
  draw.select(around.seed, around.when.generation, number, place / cells_a_group);
  return around.noted(asked, draw.is_below(place % cells_a_group, threshold));
}

/// A share of 2^64. It must be below 1.
std::uint64_t threshold_for(double share) { return static_cast<std::uint64_t>(share * 0x1p64); }

}  // namespace

void require_probability(double probability) {
  if (probability >= 0 && probability <= 1) return;
  fail("a probability must be from 0 to 1, not ", streamed([probability](std::ostream& out) { out << probability; }));
}

}  // namespace detail

std::int64_t moment::generation() const {
  if (around_->when.clock != nullptr) around_->when.clock->note_generation();
  around_->noted({detail::question::kind::generation}, 0);
  return around_->when.generation;
}

int moment::phase(std::int64_t period) const {
  if (period < 1 || period > std::numeric_limits<int>::max())
    detail::fail("a rule's phase needs a period from 1 to 2^31 - 1, not ", period);
  if (around_->when.clock != nullptr) around_->when.clock->note_period(period);
  return around_->noted({detail::question::kind::phase, static_cast<std::size_t>(period)},
                        static_cast<int>(detail::floor_mod(around_->when.generation, period)));
}

bool moment::chance(double probability) const {
  detail::require_probability(probability);
  const std::size_t number = around_->draws++;
  if (probability == 0 || probability == 1) return probability == 1;
  return detail::is_draw_below(*around_, number, detail::threshold_for(probability));
}

/// A search by halves for the share of the range that the draw lies in, which a tree can follow.
int moment::pick(int count) const {
  if (count < 1) detail::fail("a rule must pick among at least 1, not ", count);
  const std::size_t number = around_->draws++;
  int first = 0;
  for (int end = count; end - first > 1;) {
    const int middle = first + ((end - first) / 2);
    if (detail::is_draw_below(*around_, number, detail::threshold_for(static_cast<double>(middle) / count))) {
      end = middle;
    } else {
      first = middle;
    }
  }
  return first;
}

}  // namespace topolife

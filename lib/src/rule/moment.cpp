// Time and chance: first for a cell that is called alone, and then what the loop cannot answer inline.

#include <topolife/cell.hpp>
#include <topolife/moment.hpp>

#include "base/arithmetic.hpp"
#include "base/random/draws.hpp"
#include "base/text/message.hpp"
#include "rule/rule_clock.hpp"
#include "rule/script.hpp"
#include "rule/space_trial.hpp"

#include <climits>
#include <limits>
#include <optional>
#include <ostream>
#include <tuple>

namespace topolife::detail {
namespace {

/// What was last made for a draw.
class recent_draw {
 public:
  /// This thread's, which lasts until it asks for another.
  static recent_draw& of(std::uint64_t seed, std::int64_t generation, std::size_t number) {
    constexpr std::size_t most_kept = 64;
    static thread_local std::vector<recent_draw> recent;
    const std::size_t place = number % most_kept;
    if (place >= recent.size()) recent.resize(place + 1);

    recent_draw& draw = recent[place];
    const std::tuple wanted(seed, generation, number);
    if (std::exchange(draw.source_, wanted) != wanted) {
      draw.stream_ = draw_stream::of(seed, generation, number);
      draw.digits_.forget();
    }
    return draw;
  }

  const draw_stream& stream() const { return stream_; }

  bool is_below(std::uint64_t group, std::size_t bit, std::uint64_t threshold, std::size_t alike = 0) {
    return digits_.is_below(stream_, group, bit, threshold, alike);
  }

 private:
  std::optional<std::tuple<std::uint64_t, std::int64_t, std::size_t>> source_;
  draw_stream stream_{};
  lazy_digits digits_;
};

/// Says whether one draw is below a threshold.
template <class F>
concept draw_test = std::predicate<const F&, std::uint64_t>;

template <draw_test Test>
bool chance_by(double probability, const Test& is_below) {
  require_probability(probability);
  if (probability == 0 || probability == 1) return probability == 1;
  return is_below(threshold_for(probability));
}

/// A search by halves for the share of the range that the draw lies in, which a tree can follow.
template <draw_test Test>
int pick_by(int count, const Test& is_below) {
  if (count < 1) fail("a rule must pick among at least 1, not ", count);
  int first = 0;
  for (int end = count; end - first > 1;) {
    const int middle = first + ((end - first) / 2);
    if (is_below(threshold_for(static_cast<double>(middle) / count))) {
      end = middle;
    } else {
      first = middle;
    }
  }
  return first;
}

int phase_of(const occasion& when, std::int64_t period) {
  if (period < 1 || period > std::numeric_limits<int>::max())
    fail("a rule's phase needs a period from 1 to 2^31 - 1, not ", period);
  if (when.clock != nullptr) when.clock->note_period(period);
  return static_cast<int>(floor_mod(when.generation, period));
}

bool is_draw_below(const surroundings& around, std::size_t number, std::uint64_t threshold) {
  if (around.when.clock != nullptr) around.when.clock->note_period(0);
  const question asked{question::kind::chance, number, threshold, around.seed ^ around.whole_seed};
  if (around.when.script != nullptr) return around.noted(asked, is_scripted_to_pass(*around.when.script, asked));

  const std::uint64_t place = place_in_draws(*around.cell);
  recent_draw& draw = recent_draw::of(around.seed, around.when.generation, number);
  return around.noted(asked, draw.is_below(place / cells_a_group, place % cells_a_group, threshold));
}

}  // namespace

void require_probability(double probability) {
  if (probability >= 0 && probability <= 1) return;
  fail("a probability must be from 0 to 1, not ", streamed([probability](std::ostream& out) { out << probability; }));
}

std::int64_t generation_for(surroundings around) {
  if (around.when.clock != nullptr) around.when.clock->note_generation();
  around.noted({question::kind::generation}, 0);
  return around.when.generation;
}

int phase_for(surroundings around, std::int64_t period) {
  return around.noted({question::kind::phase, static_cast<std::size_t>(period)}, phase_of(around.when, period));
}

bool chance_for(surroundings around, std::size_t draw, double probability) {
  return chance_by(probability, [&](std::uint64_t threshold) { return is_draw_below(around, draw, threshold); });
}

int pick_for(surroundings around, std::size_t draw, int count) {
  return pick_by(count, [&](std::uint64_t threshold) { return is_draw_below(around, draw, threshold); });
}

void row_moment::select(std::int64_t generation, std::span<const std::uint64_t> groups) {
  if (std::exchange(generation_, generation) != generation) {
    period_ = 1;
    phase_ = 0;
  }
  groups_ = groups;
  first_digits_ = later_digits_ = {};
  times_asked_ = {};
  for (const auto& other : with_other_seeds_) other->select(generation, groups);
}

row_moment& row_moment::with_seed(std::uint64_t seed) {
  if (seed == seed_) return *this;
  for (const auto& other : with_other_seeds_) {
    if (other->seed_ == seed) return *other;
  }
  row_moment& made = *with_other_seeds_.emplace_back(std::make_unique<row_moment>(seed, clock_, trial_));
  made.select(generation_, groups_);
  return made;
}

void row_moment::tell_generation() {
  clock_->note_generation();
  has_told_generation_ = true;
}

void row_moment::find_phase(std::int64_t period) {
  phase_ = phase_of({generation_, clock_}, period);
  period_ = period;
}

bool row_moment::exact_chance(std::size_t draw, std::size_t place, double probability) {
  return chance_by(probability, [&](std::uint64_t threshold) { return is_below(draw, place, threshold); });
}

int row_moment::exact_pick(std::size_t draw, std::size_t place, int count) {
  if (first_digits(draw) != nullptr && later_digits_[draw] == nullptr)
    later_digits_[draw] = make_digits(draw, CHAR_BIT);
  return pick_by(count, [&](std::uint64_t threshold) { return is_below(draw, place, threshold); });
}

const std::uint8_t* row_moment::make_digits(std::size_t draw, std::size_t first) {
  const std::size_t table = (2 * draw) + (first / CHAR_BIT);
  while (bytes_.size() <= table) bytes_.emplace_back("the draws");
  bytes_[table].resize(groups_.size() * cells_a_group);
  draw_bytes(recent_draw::of(seed_, generation_, draw).stream(), groups_, first, bytes_[table].data());
  return bytes_[table].data();
}

/// The first digits are made only from here, so the clock has always heard of a draw that is answered inline.
void row_moment::note_draw(std::size_t draw) {
  clock_->note_period(0);
  if (draw < most_kept_draws && ++times_asked_[draw] > groups_.size() / 2) first_digits_[draw] = make_digits(draw, 0);
}

bool row_moment::is_below(std::size_t draw, std::size_t place, std::uint64_t threshold) {
  if (trial_ != nullptr) return trial_->answer();
  if (first_digits(draw) == nullptr) note_draw(draw);
  const std::uint8_t* const bytes = first_digits(draw);
  if (bytes != nullptr && bytes[place] != threshold >> 56) return bytes[place] < threshold >> 56;
  return recent_draw::of(seed_, generation_, draw)
      .is_below(groups_[place / cells_a_group], place % cells_a_group, threshold, bytes != nullptr ? CHAR_BIT : 0);
}

}  // namespace topolife::detail

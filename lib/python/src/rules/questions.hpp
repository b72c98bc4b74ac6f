// All that a Python rule can find out about a cell, as questions whose answers are integers.
#pragma once

#include <topolife/moment.hpp>
#include <topolife/neighbourhood.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace topolife::python {

/// A real number goes by its bits.
using answer = std::int64_t;

struct question {
  enum class kind : std::uint8_t {
    own_state,
    live,
    size,
    count,      // Of the state `subject`.
    sum,        // As an integer.
    real_sum,   // As a real number, where there are weights.
    neighbour,  // At the place `subject`.
    weight,     // Of the link at that place.
    toward,     // The neighbour at `offset`.
    walk,       // The number of neighbours, each of which is then `walked`.
    walked,
    generation,
    phase,   // For the period `subject`.
    chance,  // With the probability `subject`.
    pick     // Below `subject`.
  };

  kind what = kind::own_state;
  answer subject = 0;
  std::shared_ptr<const any_point> offset{};

  friend bool operator==(const question& left, const question& right) {
    return left.what == right.what && left.subject == right.subject && (!left.offset || *left.offset == *right.offset);
  }
};

/// The questions of one call, in order, with their answers.
using transcript = std::vector<std::pair<question, answer>>;

/// One cell, while its rule is being called.
class questioned_cell {
 public:
  virtual ~questioned_cell() = default;
  virtual answer ask(const question& asked) = 0;
};

template <std::integral State>
class cell_in_state final : public questioned_cell {
 public:
  /// `now` is null for a rule that does not take it, and so cannot ask it.
  cell_in_state(State self, const neighbourhood<State>& around, const moment* now)
      : self_(self), around_(around), now_(now) {}

  [[gnu::always_inline]] answer ask(const question& asked) override {
    using enum question::kind;
    const auto place = static_cast<std::size_t>(asked.subject);
    switch (asked.what) {
      case own_state: return self_;
      case live: return around_.live();
      case size: return static_cast<answer>(around_.size());
      case count: return is_state(asked.subject) ? around_.count(static_cast<State>(asked.subject)) : 0;
      case sum: return around_.sum();
      case real_sum: return std::bit_cast<answer>(around_.sum([](State other) { return static_cast<double>(other); }));
      case neighbour: return around_[place];
      case weight: return std::bit_cast<answer>(around_.weight(place));
      case toward: return around_.at(*asked.offset);
      case walk: first_ = around_.begin(); return static_cast<answer>(around_.size());
      case walked: return *(*first_ + asked.subject);
      case generation: return now_->generation();
      case phase: return now_->phase(asked.subject);
      case chance: return now_->chance(std::bit_cast<double>(asked.subject)) ? 1 : 0;
      case pick: return now_->pick(static_cast<int>(asked.subject));
    }
    return 0;
  }

 private:
  static bool is_state(answer number) { return static_cast<answer>(static_cast<State>(number)) == number; }

  State self_;
  const neighbourhood<State>& around_;
  const moment* now_;
  std::optional<typename neighbourhood<State>::iterator> first_;
};

}  // namespace topolife::python

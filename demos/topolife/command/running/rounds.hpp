#pragma once

#include "command/running/crew.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace command {

/// Takes whole lines, and throws if they cannot be written.
using line_sink = std::function<void(std::string_view lines)>;

struct batch_report {
  /// If it was, nothing after it counts, and there are no more rounds.
  bool was_cut_short = false;
  std::string summary{};
};

struct rounds_of_work {
  std::uint64_t items;
  /// Each process starts with batches of this length. They double until a round takes a few seconds.
  std::uint64_t first_batch;
  /// Does the items from `first` to just before `end`.
  std::function<batch_report(std::uint64_t first, std::uint64_t end, const line_sink& print)> work;
  /// Where the leader prints.
  line_sink print;
  /// The leader is given the summaries in order.
  std::function<void(const std::string& summary)> take{};
};

/// In each round every process does one batch. What they print and what they throw comes out as it would from one
/// process that did the items in order.
void work_in_rounds(const crew& processes, const rounds_of_work& job);

}  // namespace command

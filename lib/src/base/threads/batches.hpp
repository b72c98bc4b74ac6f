#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

namespace topolife::detail {

/// What a batch has found, as something to do once all the batches before it have had their turn.
using batch_result = std::function<void()>;

/// Does the work of the items from `first` to just before `end`. It may be cut short once `stop` is signalled, and its
/// result is then dropped.
using batch_worker = std::function<batch_result(std::uint64_t first, std::uint64_t end, const std::stop_token& stop)>;

struct batch_plan {
  std::uint64_t items;
  std::uint64_t items_a_batch;
  /// The most to use, or 0 for all.
  unsigned threads = 0;
  std::stop_token stop{};
};

/// Shares out batches among threads, each of which makes a worker of its own. The results are called one at a time and
/// in order, so the outcome does not depend on the threads. What a batch throws is thrown here, in its turn.
void run_batches(const batch_plan& plan, const std::function<batch_worker()>& make_worker);

}  // namespace topolife::detail

#include "base/threads/batches.hpp"

#include "base/threads/parallel.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <exception>
#include <utility>

namespace topolife::detail {

void run_batches(const batch_plan& plan, const std::function<batch_worker()>& make_worker) {
  std::stop_source ending;
  const std::stop_callback on_stop(plan.stop, [&ending] { ending.request_stop(); });
  tbb::enumerable_thread_specific<batch_worker> workers(make_worker);
  const auto end_of = [&plan](std::uint64_t first) { return first + std::min(plan.items_a_batch, plan.items - first); };

  std::uint64_t next = 0;
  const auto deal = [&](tbb::flow_control& flow) {
    if (next == plan.items || ending.stop_requested()) flow.stop();
    return std::exchange(next, end_of(next));
  };
  const auto work = [&](std::uint64_t first) -> batch_result {
    try {
      // Isolated, so that a batch which waits for threads of its own is not given another batch meanwhile.
      return tbb::this_task_arena::isolate([&] { return workers.local()(first, end_of(first), ending.get_token()); });
    } catch (...) {
      return [problem = std::current_exception()] { std::rethrow_exception(problem); };
    }
  };
  const auto deliver = [&ending](const batch_result& result) {
    try {
      if (!ending.stop_requested()) result();
    } catch (...) {
      ending.request_stop();
      throw;
    }
  };

  // One slow batch must not let the results behind it fill the memory.
  const std::size_t most_waiting = std::max<std::size_t>(64, (1 << 16) / plan.items_a_batch);
#ifdef TOPOLIFE_PLAIN_THREADS
  const unsigned threads = 1;  // ThreadSanitizer cannot see how TBB orders its tasks.
#else
  const unsigned threads = plan.threads != 0 ? std::min(plan.threads, usable_threads()) : usable_threads();
#endif
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    using tbb::filter_mode, tbb::make_filter;
    tbb::parallel_pipeline(most_waiting, make_filter<void, std::uint64_t>(filter_mode::serial_in_order, deal) &
                                             make_filter<std::uint64_t, batch_result>(filter_mode::parallel, work) &
                                             make_filter<batch_result, void>(filter_mode::serial_in_order, deliver));
  });
}

}  // namespace topolife::detail

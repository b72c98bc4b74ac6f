#include "base/threads/parallel.hpp"

#include "base/memory/system_limits.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <latch>
#include <system_error>
#include <thread>
#include <vector>

namespace topolife::detail {

namespace {

/// TBB ends the program if it is refused a thread, so the system is first tried with plain ones.
unsigned threads_that_start(unsigned wanted) {
  std::latch all_tried(1);
  std::vector<std::jthread> helpers;
  helpers.reserve(wanted);
  try {
    while (helpers.size() + 1 < wanted) helpers.emplace_back([&all_tried] { all_tried.wait(); });
  } catch (const std::system_error&) {
    wanted = static_cast<unsigned>(helpers.size()) + 1;
  }
  all_tried.count_down();
  return wanted;
}

}  // namespace

unsigned usable_threads() {
  static const unsigned usable = [] {
    const double processors = tbb::info::default_concurrency();
    const double allowed = std::min(processors, std::ceil(processor_quota_of_group().value_or(processors)));
    return threads_that_start(static_cast<unsigned>(allowed));
  }();
  return usable;
}

std::size_t shares_for(std::size_t count, std::size_t words_each, unsigned threads) {
  constexpr std::size_t fewest_words_a_thread = 1 << 15;
  const std::size_t shares = std::min(count, count * words_each / fewest_words_a_thread);
  if (shares <= 1) return 1;
  if (threads == 0)
    threads = std::min(usable_threads(), static_cast<unsigned>(tbb::this_task_arena::max_concurrency()));
  return std::min<std::size_t>(shares, threads);
}

void run_shares(std::size_t shares, const std::function<void(std::size_t)>& work) {
  if (shares == 1 || usable_threads() == 1) {
    for (std::size_t share = 0; share < shares; ++share) work(share);
    return;
  }
#ifdef TOPOLIFE_PLAIN_THREADS
  // For ThreadSanitizer, which cannot see how TBB orders its tasks.
  std::vector<std::future<void>> running;
  while (running.size() < shares) running.push_back(std::async(std::launch::async, std::cref(work), running.size()));
  for (std::future<void>& one : running) one.get();
#else
  // The same share tends to go to the same thread at every step, and so finds its words in that core's cache.
  const auto run = [&] {
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, shares, work, tbb::static_partitioner{}); });
  };
  const auto usable = static_cast<int>(usable_threads());
  if (usable >= tbb::this_task_arena::max_concurrency()) return run();
  static auto* const narrower = new tbb::task_arena(usable);
  narrower->execute(run);
#endif
}

void share_out(std::size_t count, std::size_t words_each, unsigned threads,
               const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t shares = shares_for(count, words_each, threads);
  if (shares == 1) return work(0, count);
  run_shares(shares, [&](std::size_t share) { work(count * share / shares, count * (share + 1) / shares); });
}

}  // namespace topolife::detail

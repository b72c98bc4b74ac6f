#include "parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <vector>

namespace topolife::detail {

std::size_t shares_for(std::size_t count, std::size_t words_each, unsigned threads) {
  constexpr std::size_t fewest_words_a_thread = 1 << 15;
  std::size_t shares = std::min(count, count * words_each / fewest_words_a_thread);
  if (threads != 0) shares = std::min<std::size_t>(shares, threads);
  return shares <= 1 ? 1 : std::min(shares, static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

void run_shares(std::size_t shares, const std::function<void(std::size_t)>& work) {
  if (shares == 1) return work(0);
#ifdef TOPOLIFE_PLAIN_THREADS
  // For ThreadSanitizer, which cannot see how TBB orders its tasks.
  std::vector<std::future<void>> running;
  while (running.size() < shares) running.push_back(std::async(std::launch::async, std::cref(work), running.size()));
  for (std::future<void>& one : running) one.get();
#else
  // The same share tends to go to the same thread at every step, and so finds its words in that core's cache.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, shares, work, tbb::static_partitioner{}); });
#endif
}

void share_out(std::size_t count, std::size_t words_each, unsigned threads,
               const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t shares = shares_for(count, words_each, threads);
  if (shares == 1) return work(0, count);
  run_shares(shares, [&](std::size_t share) { work(count * share / shares, count * (share + 1) / shares); });
}

}  // namespace topolife::detail

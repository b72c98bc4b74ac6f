#pragma once

#include <cstddef>
#include <functional>

namespace topolife::detail {

/// How many threads can really run at once, given the process's affinity, its quota of processor time, and how many
/// threads the system will start for it. At least 1. It is found once.
unsigned usable_threads();

/// Among how many threads, of at most `threads` (0 for all), it pays to share `count` items that each stand for
/// `words_each` words of planes. Work that is too small to pay for waking a thread is one share.
std::size_t shares_for(std::size_t count, std::size_t words_each, unsigned threads);

/// Calls `work` on each share's number, in parallel. What one throws reaches the caller.
void run_shares(std::size_t shares, const std::function<void(std::size_t)>& work);

/// Both together: calls `work(first, end)` on ranges that cover 0 to `count`.
void share_out(std::size_t count, std::size_t words_each, unsigned threads,
               const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace topolife::detail

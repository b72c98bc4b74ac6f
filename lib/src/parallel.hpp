#pragma once

#include <cstddef>
#include <functional>

namespace topolife::detail {

/// Calls `work(first, end)` on ranges that together cover 0 to `count`, on at most `threads` threads (0 for all). Each
/// item stands for `words_each` words of planes; work that is too small to pay for waking a thread stays on this one.
void share_out(std::size_t count, std::size_t words_each, unsigned threads,
               const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace topolife::detail

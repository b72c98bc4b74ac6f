#include "base/threads/stack.hpp"

#include "base/text/message.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace topolife::detail {
namespace {

/// The end of a thread's stack, which is kept for the innermost call.
struct stack_reserve {
  std::uintptr_t lowest = 0;
  std::size_t bytes = 0;
};

stack_reserve reserve_of_this_thread() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(lowest), std::min<std::size_t>(bytes / 4, 1 << 19)};
}

thread_local std::vector<std::shared_ptr<const void>>* awaiting_release = nullptr;

}  // namespace

void require_stack() {
  thread_local const stack_reserve reserve = reserve_of_this_thread();
  if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - reserve.lowest >= reserve.bytes) return;
  fail<limit_error>("worlds or runs are nested too deeply for the stack: a world with no population asks all those ",
                    "that it was made from, and a run inside a rule waits for its own rule");
}

void release_flatly(std::shared_ptr<const void> owner) noexcept {
  if (owner.use_count() != 1) return;
  if (awaiting_release != nullptr) return awaiting_release->push_back(std::move(owner));
  std::vector<std::shared_ptr<const void>> waiting;
  awaiting_release = &waiting;
  for (owner.reset(); !waiting.empty(); owner.reset()) {
    owner = std::move(waiting.back());
    waiting.pop_back();
  }
  awaiting_release = nullptr;
}

}  // namespace topolife::detail

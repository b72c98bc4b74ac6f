#pragma once

#include <chrono>
#include <functional>

namespace topolife {

/// While this lives, any long work that its thread does in the library calls `poll` about once an `interval`. What that
/// throws ends the work and reaches the caller, with every world as it was. So a program with a loop of events, or an
/// interpreter with signals, can give up on a call that takes no `stop_token`.
class polling {
 public:
  polling(std::function<void()> poll, std::chrono::milliseconds interval);
  polling(const polling&) = delete;
  polling& operator=(const polling&) = delete;
  ~polling();

  /// Calls the function of this thread's innermost `polling`, if there is one and it is due.
  static void poll_if_due();

 private:
  std::function<void()> poll_;
  std::chrono::milliseconds interval_;
  std::chrono::nanoseconds due_;
  polling* outer_;
  bool is_calling_ = false;
};

}  // namespace topolife

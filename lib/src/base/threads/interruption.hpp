#pragma once

#include <functional>

// How a run is stopped in the middle of a generation. Any loop that may be long calls `heed_interruption`, which throws
// once the run has been told to stop. A runner that throws leaves its world as it was, so the last whole generation is
// always there to hand back.
namespace topolife::detail {

struct interrupted : std::exception {};

/// While it lives, `heed_interruption` on this thread asks `should_stop` now and then. Given none, nothing interrupts.
class interruptible {
 public:
  explicit interruptible(const std::function<bool()>* should_stop);
  interruptible(const interruptible&) = delete;
  interruptible& operator=(const interruptible&) = delete;
  ~interruptible();

 private:
  const std::function<bool()>* outer_;
};

/// `work` is about how many cells have been looked at since the last call. Costs a few cycles.
void heed_interruption(std::size_t work = 1);

}  // namespace topolife::detail

#pragma once

#include "terminal/signals.hpp"

#include <chrono>
#include <stop_token>
#include <thread>

namespace command {

/// While it lives, its token is signalled once the program is asked to end.
class stop_on_signal {
 public:
  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread listener_{[this](const std::stop_token& is_over) {
    while (!is_over.stop_requested() && !terminal::was_asked_to_end())
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    source_.request_stop();
  }};
};

}  // namespace command

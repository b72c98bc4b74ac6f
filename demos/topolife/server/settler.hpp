#pragma once

#include "server/board_cache.hpp"
#include "server/question.hpp"
#include "terminal/alarm.hpp"

#include <atomic>
#include <future>

namespace server {

/// Finds what worlds settle into. That can take seconds, so it is done on other threads, which give up once the page
/// stops asking.
class settler {
 public:
  /// Its status is 202 if a moment's wait is not enough.
  answer objects_in(const world_name& name, const board& table);

 private:
  using clock = std::chrono::steady_clock;

  struct errand {
    errand(world_name of, const board& table);

    world_name name;
    clock::time_point began = clock::now();
    std::atomic<clock::time_point> last_asked = began;
    std::atomic<bool> is_abandoned = false;
    terminal::alarm patience;
    std::future<answer> result;
  };

  std::list<errand> errands_;
};

}  // namespace server

#include "command/seeds.hpp"

#include "base/parallel.hpp"
#include "command/report.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <iostream>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>

namespace command {
namespace {

/// Hands out seeds, and prints each line once all those before it are printed.
class seed_queue {
 public:
  explicit seed_queue(seed_range seeds) : seeds_(seeds) {}

  std::optional<std::uint64_t> take() {
    constexpr std::uint64_t most_waiting = 10'000;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return taken_ - printed_ < most_waiting || stop_.stop_requested(); });
    if (is_exhausted_ || stop_.stop_requested()) return std::nullopt;
    is_exhausted_ = seeds_.first + taken_ == seeds_.last;
    return seeds_.first + taken_++;
  }

  /// `text` is the summary, or else what went wrong.
  void finish(std::uint64_t seed, std::string text, bool has_failed) {
    const std::scoped_lock lock(mutex_);
    waiting_[seed - seeds_.first] = {std::move(text), has_failed};
    while (!stop_.stop_requested() && waiting_.contains(printed_)) {
      auto [line, is_failure] = std::move(waiting_.extract(printed_++).mapped());
      if (!is_failure && std::cout << line << '\n') continue;
      failure_ = is_failure ? line : "the output cannot be written";
      stop_.request_stop();
    }
    std::cout.flush();
    changed_.notify_all();
  }

  std::stop_token token() const { return stop_.get_token(); }
  const std::string& failure() const { return failure_; }

 private:
  seed_range seeds_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t taken_ = 0;
  std::uint64_t printed_ = 0;
  bool is_exhausted_ = false;
  std::map<std::uint64_t, std::pair<std::string, bool>> waiting_;
  std::string failure_;
  std::stop_source stop_;
};

void work(const request& wanted, const topolife::setting& where, seed_queue& queue) {
  while (const std::optional<std::uint64_t> seed = queue.take()) {
    try {
      const outcome result = advance(wanted, {soup_start(wanted, where, *seed), wanted.engine, seed},
                                     {.engine = wanted.engine, .threads = 1, .stop = queue.token()});
      if (!result.trouble.empty()) throw topolife::error(result.trouble);
      queue.finish(*seed, json_summary(wanted, result), false);
    } catch (const std::exception& problem) {
      queue.finish(*seed, fmt::format("seed {}: {}", *seed, problem.what()), true);
    }
  }
}

}  // namespace

void run_seeds(const request& wanted, const topolife::setting& where, seed_range seeds) {
  seed_queue queue(seeds);
  {
    std::vector<std::jthread> helpers;
    const unsigned threads = wanted.threads != 0 ? wanted.threads : topolife::detail::usable_threads();
    const auto start_helper = [&] {
      try {
        helpers.emplace_back([&] { work(wanted, where, queue); });
        return true;
      } catch (const std::system_error&) {
        return false;  // The system has no more threads to give, and those that there are will do.
      }
    };
    while (helpers.size() + 1 < threads && start_helper()) continue;
    work(wanted, where, queue);
  }
  if (!queue.failure().empty()) throw topolife::error(queue.failure());
}

}  // namespace command

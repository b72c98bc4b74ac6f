#include "base/batches.hpp"

#include "base/parallel.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

namespace topolife::detail {
namespace {

class batch_queue {
 public:
  explicit batch_queue(const batch_plan& plan)
      : plan_(plan), batches_((plan.items / plan.items_a_batch) + (plan.items % plan.items_a_batch != 0 ? 1 : 0)) {}

  std::uint64_t batches() const { return batches_; }

  void work(const std::function<batch_worker()>& make_worker) {
    batch_worker worker;
    while (const std::optional<std::uint64_t> number = take()) {
      const std::uint64_t first = *number * plan_.items_a_batch;
      try {
        if (!worker) worker = make_worker();
        finish(*number, worker(first, first + std::min(plan_.items_a_batch, plan_.items - first), stop_.get_token()));
      } catch (...) {
        finish(*number, [problem = std::current_exception()] { std::rethrow_exception(problem); });
      }
    }
  }

  void stop() {
    stop_.request_stop();
    changed_.notify_all();
  }

  void throw_any_problem() const {
    if (problem_) std::rethrow_exception(problem_);
  }

 private:
  std::optional<std::uint64_t> take() {
    // One slow batch must not let the results behind it fill the memory.
    const std::uint64_t most_waiting = std::max<std::uint64_t>(64, (1 << 16) / plan_.items_a_batch);
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop_.get_token(), [&] { return taken_ - delivered_ < most_waiting; });
    return taken_ == batches_ || stop_.stop_requested() ? std::nullopt : std::optional(taken_++);
  }

  void finish(std::uint64_t number, batch_result result) {
    const std::scoped_lock lock(mutex_);
    waiting_[number] = std::move(result);
    try {
      while (!stop_.stop_requested() && waiting_.contains(delivered_)) waiting_.extract(delivered_++).mapped()();
    } catch (...) {
      problem_ = std::current_exception();
      stop_.request_stop();
    }
    changed_.notify_all();
  }

  const batch_plan& plan_;
  std::uint64_t batches_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::uint64_t taken_ = 0;
  std::uint64_t delivered_ = 0;
  std::map<std::uint64_t, batch_result> waiting_;
  std::exception_ptr problem_;
  std::stop_source stop_;
};

}  // namespace

void run_batches(const batch_plan& plan, const std::function<batch_worker()>& make_worker) {
  batch_queue queue(plan);
  {
    const std::stop_callback on_stop(plan.stop, [&queue] { queue.stop(); });
    std::vector<std::jthread> helpers;
    const std::uint64_t threads =
        std::min<std::uint64_t>(plan.threads != 0 ? plan.threads : usable_threads(), queue.batches());
    const auto start_helper = [&] {
      try {
        helpers.emplace_back([&] { queue.work(make_worker); });
        return true;
      } catch (const std::system_error&) {
        return false;  // The system has no more threads to give, and those that there are will do.
      }
    };
    while (helpers.size() + 1 < threads && start_helper()) continue;
    queue.work(make_worker);
  }
  queue.throw_any_problem();
}

}  // namespace topolife::detail

#include <topolife/generations.hpp>

#include <deque>
#include <mutex>

namespace topolife::detail {

/// Views such as `sliding` and `chunk` read through copies of a cursor that is itself only moved on. So a cursor and
/// all its copies share the last few worlds that any of them reached. One is enough until a copy asks for a world that
/// has been dropped, which shows that they trail one another, and then more are kept.
class shared_history {
 public:
  /// Takes `known` on to `index`.
  void advance(indexed_world& known, std::int64_t index, const evolution& step, const state_type& type) {
    constexpr std::size_t most_kept = 1 << 12;
    const std::scoped_lock lock(mutex_);
    if (!recent_.empty() && index < recent_.front().index) {
      room_ = std::min(2 * room_, most_kept);
      recent_.clear();
    }
    if (!recent_.empty() && recent_.back().index >= known.index) {
      known = recent_[static_cast<std::size_t>(std::min(index, recent_.back().index) - recent_.front().index)];
    } else {
      recent_.clear();
    }
    while (known.index < index) {
      known = {step.run(known.world, type), known.index + 1};
      if (recent_.size() == room_) recent_.pop_front();
      recent_.push_back(known);
    }
  }

 private:
  std::mutex mutex_;
  std::deque<indexed_world> recent_;  // Consecutive.
  std::size_t room_ = 1;
};

std::shared_ptr<shared_history> make_shared_history() { return std::make_shared<shared_history>(); }

void advance(shared_history& history, indexed_world& known, std::int64_t index, const evolution& step,
             const state_type& type) {
  history.advance(known, index, step, type);
}

}  // namespace topolife::detail

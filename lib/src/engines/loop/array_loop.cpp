#include "engines/activity_sampler.hpp"
#include "engines/laps.hpp"
#include "engines/loop/array_stepper.hpp"
#include "engines/loop/runners.hpp"
#include "stores/array_store.hpp"
#include "stores/values/value_array.hpp"

namespace topolife::detail {

namespace {

class array_runner final : public loop_runner {
 public:
  explicit array_runner(const job& task)
      : loop_runner(task.rule), topology_(*task.rule->topology()), stepper_(stepper_by_sums(rule(), task.threads)) {
    if (!stepper_) stepper_ = stepper_by_links(rule(), task.threads);
    if (has_values()) {
      begin_with(as_value_array(task.start));
    } else {
      begin_with(as_array(task.start));
    }
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    if (!next_) next_.emplace(topology_, now().shared_places(), now().type());
    start_timing();
    stepper_->step(now(), *next_, generation);
    next_->seal();
    note_time(static_cast<double>(topology_.numbering->slots()));
    std::swap(now_, next_);
    start_.reset();
    generation_ = generation;
    const auto matches_marker = [this] { return std::ranges::equal(now().all(), marker_); };
    const auto leave_marker = [this] { marker_.assign(now().all().begin(), now().all().end()); };
    return 1 + laps_.laps_in(1, at_most - 1, rule().period(), matches_marker, leave_marker);
  }

  /// The engines that skip empty space try a rule on it. One that declares nothing must not be, unless it occurs.
  std::optional<activity> measure_activity() override {
    if (has_values() || rule().is_learnt_by_running()) return std::nullopt;
    return sampler_.look(topology_, generation_, 1e-9, [this](std::size_t slot, std::span<any_state> states) {
      std::copy_n(now().data(now().places().index_of(slot)), states.size(), states.begin());
    });
  }

  store_ptr finish() override {
    if (!now_) return start_;
    if (has_values()) return std::make_shared<const value_array>(rule().topology(), *std::move(now_));
    return std::make_shared<const array_store>(rule().topology(), *std::move(now_), rule().states());
  }

 private:
  void begin_with(const auto& array) {
    start_ = array;
    first_ = &array->cells();
  }

  const state_array& now() const { return now_ ? *now_ : *first_; }

  const topology_data& topology_;
  std::unique_ptr<array_stepper> stepper_;
  store_ptr start_;  // The world until the first step, and then it is `now_`.
  const state_array* first_ = nullptr;
  std::optional<state_array> now_;
  std::optional<state_array> next_;
  budgeted_vector<any_state> marker_{"a copy of the cells"};
  lap_finder laps_;
  activity_sampler sampler_;
  std::int64_t generation_ = 0;
};

}  // namespace

runner_ptr start_array_loop(const job& task) { return std::make_unique<array_runner>(task); }

}  // namespace topolife::detail

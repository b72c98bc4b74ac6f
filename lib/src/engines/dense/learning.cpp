#include "engines/dense/learning.hpp"

#include "engines/calling.hpp"

namespace topolife::detail {
namespace {

/// Nothing that is learnt outlasts the run. These rules are otherwise called afresh in each run, and may depend on
/// that.
class learning_runner final : public runner {
 public:
  explicit learning_runner(job task) : task_(std::move(task)) {}

  std::int64_t advance(std::int64_t at_most) override {
    if (!inner_) inner_ = is_worth_learning(at_most) ? learn() : start_calling(task_);
    if (const std::int64_t taken = inner_->advance(at_most); taken != 0) return taken;
    task_.start = inner_->finish();
    inner_.reset();
    inner_ = start_calling(task_);
    return inner_->advance(at_most);
  }

  store_ptr finish() override { return inner_ ? inner_->finish() : task_.start; }

 private:
  bool is_worth_learning(std::int64_t steps) const {
    constexpr double calls_to_compile = 1 << 21;
    // Classes are found by trying every state and count at every cell, twice.
    const lattice& grid = *task_.rule->topology()->lattice;
    const double steps_to_learn =
        task_.rule->data().is_positional ? 4.0 * (grid.stencil().size(grid.dimensions()) + 1) : 4;
    return (static_cast<double>(steps) - steps_to_learn) * size_of(*task_.start).in_play > calls_to_compile;
  }

  runner_ptr learn() const {
    if (!task_.rule->data().is_positional) return start_growing_tree(task_);
    const std::shared_ptr<const stepper> kernel = make_stepper_by_place(*task_.rule);
    return kernel ? start_packed(task_, kernel) : start_calling(task_);
  }

  job task_;
  runner_ptr inner_;
};

}  // namespace

bool may_be_learnt(const bound_rule& rule) {
  return rule.data().is_positional ? rule.states() == 2 : !rule.data().traits;
}

runner_ptr start_learning(const job& task) { return std::make_unique<learning_runner>(task); }

}  // namespace topolife::detail

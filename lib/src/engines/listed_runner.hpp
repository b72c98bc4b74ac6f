#pragma once

#include "engines/runner.hpp"
#include "stores/listed_store.hpp"

namespace topolife::detail {

/// Runs an engine that is a function from one list of cells to the next.
class listed_runner final : public runner {
 public:
  using step_function = cell_listing (*)(const cell_listing&, const bound_rule&, std::int64_t generation);

  listed_runner(const job& task, step_function step) : rule_(task.rule), step_(step), now_(listing_of(*task.start)) {}

  std::int64_t advance(std::int64_t generation, std::int64_t /*at_most*/) override {
    now_ = step_(now_, *rule_, generation);
    return 1;
  }
  std::optional<activity> measure_activity() override {
    return scattered(static_cast<double>(now_.cells.size()), *rule_->topology());
  }
  store_ptr finish() override { return std::make_shared<const listed_store>(rule_->topology(), std::move(now_)); }

 private:
  rule_ptr rule_;
  step_function step_;
  cell_listing now_;
};

}  // namespace topolife::detail

#pragma once

#include <utility>
#include <vector>

namespace topolife::detail {

/// Takes a rule through every way in which its draws and tests can fall, for one cell.
class space_trial {
 public:
  /// The rule has asked something that depends on the number of neighbours. It is not set on a lattice.
  bool was_measured = false;

  bool answer() {
    if (asked_ == script_.size()) script_.push_back(false);
    return script_[asked_++];
  }

  /// The next way is this one with its final failure turned to a pass. False once there is none.
  bool try_another() {
    script_.resize(std::exchange(asked_, 0));
    while (!script_.empty() && script_.back()) script_.pop_back();
    if (script_.empty()) return false;
    script_.back() = true;
    return true;
  }

 private:
  std::vector<bool> script_;
  std::size_t asked_ = 0;
};

}  // namespace topolife::detail

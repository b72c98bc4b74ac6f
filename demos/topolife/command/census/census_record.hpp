#pragma once

#include "command/census/census.hpp"
#include "command/census/tally.hpp"

#include <chrono>

namespace command {

/// The leader's count so far. With --resume it starts from a file, and is kept there.
class census_record {
 public:
  /// Throws if the file is of another census, or of more soups than are wanted.
  census_record(const census_request& wanted, const topolife::setting& where);

  const tally& counted() const { return counted_; }

  /// Also saves, if a checkpoint is due.
  void add(const tally& later);
  void save();

 private:
  using clock = std::chrono::steady_clock;

  const census_request& wanted_;
  tally counted_;
  clock::time_point last_saved_ = clock::now();
};

}  // namespace command

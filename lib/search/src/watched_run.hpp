#pragma once

#include <topolife/detail/kept_run.hpp>

#include "habitat.hpp"

namespace topolife::detail {

/// A world that is advanced in short strides, with its population noted after each. A world that is only objects has a
/// population that repeats, and that is far cheaper to notice than the objects are.
class watched_run {
 public:
  watched_run(const habitat& home, any_world start, const search::settling_limits& limits);

  std::int64_t age() const { return age_; }
  std::int64_t population() const { return populations_.back(); }

  /// It never passes the limit on generations.
  void take_stride();

  /// Whether the population has lately repeated for a whole period, and a little more.
  bool is_steady() const;

  /// Whether it has passed the limit on population. Cells that are words, as in the hyperbolic plane, grow as a pattern
  /// spreads, so there is a limit on their bytes in all generations too: a thousandth of the product of the two limits.
  bool has_outgrown() const;

  const any_world& world();

 private:
  const habitat& home_;
  const search::settling_limits& limits_;
  any_world world_;  // Out of date while a run is kept.
  std::int64_t first_generation_;
  std::int64_t most_cells_;
  std::int64_t age_ = 0;
  double bytes_stepped_ = 0;
  std::vector<std::int64_t> populations_;
  std::unique_ptr<kept_run> kept_;
};

}  // namespace topolife::detail

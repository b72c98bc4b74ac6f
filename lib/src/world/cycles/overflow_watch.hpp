#pragma once

#include <topolife/detail/world_data.hpp>

namespace topolife::detail {

/// Ends a search whose world has overflowed. Infinity and NaN spread at the speed of light, and may change sign for
/// ever, so the search would otherwise go on to its limit. States that were so from the start are meant, as may be a
/// few more, so it is only the work spent on new ones that is limited.
class overflow_watch {
 public:
  explicit overflow_watch(const world_data& start)
      : at_start_(overflowed_in(start)), first_(start.generation), last_look_(first_) {}

  /// The world some steps after `from`, by `run`. It throws a `limit_error` once enough has been spent.
  world_data after(world_data from, std::int64_t steps,
                   const std::function<world_data(const world_data&, std::int64_t)>& run);

 private:
  static double overflowed_in(const world_data& world);
  void look(const world_data& now);

  double at_start_;
  std::int64_t first_;
  std::int64_t last_look_;
  double cells_stepped_ = 0;
};

}  // namespace topolife::detail

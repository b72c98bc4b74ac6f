#pragma once

#include <topolife/search/objects.hpp>

#include "cell_list.hpp"

#include <memory>

namespace topolife::detail {

class habitat;

/// Worlds that are run one after another, in strides, and looked at between those.
class stride_run {
 public:
  virtual ~stride_run() = default;

  virtual void restart(const cell_list& cells, std::int64_t generation) = 0;

  /// Says how many it took. That is fewer if it is stopped, or passes the limit on population.
  virtual std::int64_t advance(std::int64_t steps, const search::settling_limits& limits) = 0;

  virtual std::int64_t population() const = 0;
  virtual cell_list cells() const = 0;

  /// Whether many short strides take hardly longer than one long one.
  virtual bool has_cheap_strides() const { return false; }
};

/// It takes each stride with `evolve`.
std::unique_ptr<stride_run> make_plain_run(const habitat& home);

}  // namespace topolife::detail

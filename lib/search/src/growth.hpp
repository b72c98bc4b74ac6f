#pragma once

#include "habitat.hpp"

#include <optional>
#include <span>

// A gun or a puffer has a population that grows by the same amounts, over and over.
namespace topolife::detail {

struct steady_growth {
  /// The first sample from which the differences over this lag repeat with it.
  std::size_t start;
  std::size_t lag;
};

/// Nothing unless at least the later half of some samples of a population grows in that way, for three lags or more.
std::optional<steady_growth> growth_in(std::span<const std::int64_t> populations);

/// What some cells are, if they grow linearly when they are left alone; and otherwise null. Its code is Catagolue's.
std::shared_ptr<const specimen> growing_specimen(const habitat& home, const cell_list& cells, std::int64_t generation,
                                                 const search::settling_limits& limits);

}  // namespace topolife::detail

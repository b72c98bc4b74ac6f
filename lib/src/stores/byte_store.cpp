#include "stores/byte_store.hpp"

#include "bits/kernels.hpp"

#include <algorithm>

namespace topolife::detail {

std::int64_t byte_store::count_of(any_state state) const {
  std::size_t count = 0;
  for_each_stretch([&](std::span<const any_state> cells) { count += count_equal(cells, state); });
  return static_cast<std::int64_t>(count);
}

state_counts byte_store::histogram() const {
  // A pass for each state takes whole vectors of cells, where one pass for them all must go cell by cell.
  constexpr any_state most_passes = 24;
  state_counts counts{};
  if (const any_state highest = state_beyond(1).value_or(0); highest <= most_passes) {
    for (any_state state = 0; state <= highest; ++state) counts[state] = count_of(state);
  } else {
    for_each_stretch([&counts](std::span<const any_state> cells) {
      for (const any_state state : cells) ++counts[state];
    });
  }
  counts[background()] = 0;
  return counts;
}

std::optional<any_state> byte_store::state_beyond(int states) const {
  if (states_ <= states) return std::nullopt;
  any_state highest = background();
  for_each_stretch([&highest](std::span<const any_state> cells) { highest = std::max(highest, highest_of(cells)); });
  return highest >= states ? std::optional(highest) : std::nullopt;
}

const store& byte_store::in_bits() const {
  return *bits_.get([this] { return make_bits(); });
}

}  // namespace topolife::detail

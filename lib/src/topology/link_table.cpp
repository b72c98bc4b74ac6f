#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/link_table.hpp>

#include "base/text/message.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace topolife::detail {

void link_table::require_room(double slots) {
  if (slots > std::numeric_limits<step>::max()) {
    fail<limit_error>("a finite topology that is not a lattice is limited to 2^31 - 1 cells");
  }
  require_memory(slots * sizeof(kind), purpose);
}

link_table::link_table(double slots) {
  require_room(slots);
  kinds_.resize(static_cast<std::size_t>(slots), vacant);
}

void link_table::reserve(std::size_t links) {
  steps_.reserve(links);
  starts_.reserve(slots() + 2);
}

link_table::kind link_table::find_or_add(std::span<const step> steps) {
  constexpr std::size_t most_indexed = 1 << 12;
  constexpr std::size_t most_unindexed = 1 << 16;
  if (by_steps_.size() == most_indexed) {
    by_steps_.clear();
    first_indexed_ = static_cast<kind>(kinds() + (std::exchange(has_found_any_, false) ? 0 : most_unindexed));
  }
  const auto is_wanted = [&](hash_index::number record) { return is_like(first_indexed_ + record, steps); };
  const auto append = [&] {
    steps_.insert(steps_.end(), steps.begin(), steps.end());
    starts_.push_back(steps_.size());
    highest_degree_ = std::max(highest_degree_, steps.size());
  };
  const auto next = static_cast<kind>(kinds());
  if (next < first_indexed_) {
    append();
    return next;
  }
  const kind found = by_steps_.find_or_add(hash_index::shorten(cell_hash(steps)), is_wanted, append) + first_indexed_;
  has_found_any_ |= found != next;
  return found;
}

void link_table::finish() { by_steps_.clear(); }

}  // namespace topolife::detail

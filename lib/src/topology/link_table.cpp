#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/link_table.hpp>
#include <topolife/detail/message.hpp>

#include "bits/plane.hpp"

#include <algorithm>
#include <limits>

namespace topolife::detail {
namespace {

constexpr std::string_view numbering_purpose = "numbering the topology's cells";

}  // namespace

void link_table::require_room(double slots) {
  if (slots > std::numeric_limits<step>::max()) {
    fail<limit_error>("a finite topology that is not a lattice is limited to 2^31 - 1 cells");
  }
  require_memory(slots * sizeof(kind), numbering_purpose);
}

link_table::link_table(double slots) {
  require_room(slots);
  memory_.grow_to(slots * sizeof(kind), numbering_purpose);
  kinds_.reserve(static_cast<std::size_t>(slots));
  prefer_huge_pages(kinds_.data(), kinds_.capacity() * sizeof(kind));
  kinds_.resize(static_cast<std::size_t>(slots), vacant);
}

link_table::kind link_table::find_or_add(std::span<const step> steps) {
  // Two kinds with one hash only cost a duplicate entry.
  kind& known = by_hash_[cell_hash(steps)];
  if (is_like(known, steps)) return known;

  constexpr std::size_t bytes_a_kind = 56;
  const std::size_t bytes = (slots() * sizeof(kind)) + (2 * steps_.size() * sizeof(step)) + (kinds() * bytes_a_kind);
  memory_.grow_to(static_cast<double>(bytes), numbering_purpose);
  steps_.insert(steps_.end(), steps.begin(), steps.end());
  highest_degree_ = std::max(highest_degree_, steps.size());
  known = static_cast<kind>(kinds());
  starts_.push_back(steps_.size());
  return known;
}

void link_table::finish() { std::unordered_map<std::uint64_t, kind>().swap(by_hash_); }

}  // namespace topolife::detail

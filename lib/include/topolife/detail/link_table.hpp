#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/memory.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <span>

namespace topolife::detail {

/// The links of a finite topology whose cells are numbered. A cell's *kind* is the list of differences from its number
/// to its neighbours'. A grid of any size has a handful of kinds, which is how the graph engine sees its regularity.
class link_table {
 public:
  using step = std::int32_t;
  using kind = std::uint32_t;

  /// The kind of a number that no cell has.
  static constexpr kind vacant = 0;

  /// Every slot starts vacant.
  explicit link_table(double slots);

  /// Makes room, where most cells are expected to be of a kind of their own.
  void reserve(std::size_t links);

  /// Throws if a table of so many slots would pass a limit.
  static void require_room(double slots);

  void record(std::size_t slot, std::span<const step> steps) {
    if (!is_like(recent_[0], steps)) {
      std::swap(recent_[0], recent_[1]);
      if (!is_like(recent_[0], steps)) recent_[0] = find_or_add(steps);
    }
    kinds_[slot] = recent_[0];
  }

  /// The slot is of the same kind as the last that was recorded.
  void repeat(std::size_t slot) { kinds_[slot] = recent_[0]; }

  /// Frees what only `record` needs.
  void finish();

  std::size_t slots() const { return kinds_.size(); }
  std::size_t kinds() const { return starts_.size() - 1; }
  std::size_t highest_degree() const { return highest_degree_; }
  kind kind_of(std::size_t slot) const { return kinds_[slot]; }
  std::span<const step> steps(kind k) const { return {steps_.data() + starts_[k], starts_[k + 1] - starts_[k]}; }
  std::span<const step> steps_from(std::size_t slot) const { return steps(kind_of(slot)); }

  /// Visits each run of slots of one kind, with its first slot and its length.
  template <std::invocable<std::size_t, std::size_t, kind> Visitor>
  void for_each_run(const Visitor& visit) const {
    for (std::size_t first = 0, end = 0; first < kinds_.size(); first = end) {
      while (end < kinds_.size() && kinds_[end] == kinds_[first]) ++end;
      visit(first, end - first, kinds_[first]);
    }
  }

  static std::size_t follow(std::size_t slot, step by) { return slot + static_cast<std::size_t>(by); }

 private:
  bool is_like(kind k, std::span<const step> wanted) const {
    const std::span<const step> known = steps(k);
    if (k == vacant || known.size() != wanted.size()) return false;
    step differences = 0;
    for (std::size_t i = 0; i < known.size(); ++i) differences |= known[i] ^ wanted[i];
    return differences == 0;
  }

  kind find_or_add(std::span<const step> steps);

  static constexpr const char* purpose = "numbering the topology's cells";

  budgeted_vector<kind> kinds_{purpose};
  budgeted_vector<step> steps_{purpose};
  budgeted_vector<std::size_t> starts_{purpose, 2};
  std::size_t highest_degree_ = 0;
  std::array<kind, 2> recent_{vacant, vacant};
  /// The kinds from `first_indexed_` on. An irregular graph has a kind for every cell, and looking through them all
  /// would be slow and find nothing. So now and then the older ones are dropped, and one may be recorded again. If none
  /// of them was ever found, many more go by before the next is indexed.
  hash_index by_steps_{purpose};
  kind first_indexed_ = 1;
  bool has_found_any_ = false;  // Of those that are indexed now.
};

}  // namespace topolife::detail

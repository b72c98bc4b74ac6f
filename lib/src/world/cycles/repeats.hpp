#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/detail/world_data.hpp>

#include "rule/bound_rule.hpp"

// Whether a world is an earlier one again, in place or shifted along unbounded axes.
namespace topolife::detail {

/// What is kept of a world in order to know it again.
struct sighting {
  /// Where its live cells start along each axis on which it could shift, and otherwise zero.
  any_point corner;
  /// Of the cells as they lie from that corner.
  std::uint64_t hash;
};

sighting sight(const world_data& world);

/// The hashes of the worlds that a run has passed. Equal hashes say only where to look, and a repeat is then proved by
/// comparing whole worlds.
class sighting_log {
 public:
  void add(std::uint64_t hash, std::int64_t generation);

  /// The latest generation with this hash that `is_wanted` accepts.
  template <std::predicate<std::int64_t> Test>
  std::optional<std::int64_t> find(std::uint64_t hash, const Test& is_wanted) const {
    for (std::uint32_t entry = latest_with(hash); entry != none; entry = entries_[entry].earlier) {
      if (is_wanted(entries_[entry].generation)) return entries_[entry].generation;
    }
    return std::nullopt;
  }

  std::size_t size() const { return entries_.size(); }

 private:
  static constexpr const char* purpose = "the search for a cycle";
  static constexpr std::uint32_t none = -1U;

  struct record {
    std::uint64_t hash;
    std::int64_t generation;
    std::uint32_t earlier;  // The one before it that has this hash.
  };

  std::uint32_t latest_with(std::uint64_t hash) const;

  budgeted_vector<record> entries_{purpose};
  budgeted_vector<std::uint32_t> latest_{purpose};  // For each distinct hash.
  hash_index index_{purpose};
};

/// Whether `later` has the cells of `earlier`, shifted.
bool is_moved(const world_data& earlier, const world_data& later, const any_point& shift);

/// Whether a world that came back after so many generations, and so shifted, would go on doing so. Off a lattice, that
/// also depends on the links ahead of it, which `course.hpp` follows.
bool would_repeat(const bound_rule& rule, std::int64_t generations, const any_point& shift);

/// The shift by which `later` is such a repeat of `earlier`, if it is one.
std::optional<any_point> shift_between(const world_data& earlier, const world_data& later, const bound_rule& rule);

}  // namespace topolife::detail

#pragma once

#include "rule/bound_rule.hpp"
#include "stores/listed_store.hpp"

namespace topolife::detail {

/// The part of a topology that activity has reached, and a world on it. The links outlast the world, so that the next
/// run need not ask for them again. After an exception, only `forget_links` and `live_cells` are of any use.
class terrain {
 public:
  /// The topology has a link that this form of terrain cannot hold.
  struct unsuitable : std::exception {};

  virtual ~terrain() = default;

  /// It must be empty. The rule is used until `clear`.
  virtual void load(const store& cells, const bound_rule& rule) = 0;

  /// One generation, whole or not at all. False if no later one can differ from it.
  virtual bool step(std::int64_t generation) = 0;

  virtual cell_listing live_cells() const = 0;

  /// How many cells changed in the last generation, and about how many are alive.
  virtual std::pair<std::size_t, std::size_t> changes_and_population() const = 0;

  /// Takes the world away, at a cost that follows the cells which have lived in it.
  virtual void clear() = 0;

  /// Whether nearly all of it is a trail that activity has left behind.
  virtual bool is_mostly_trail() const = 0;

  /// Makes room for `live_cells`.
  virtual void forget_links() = 0;
};

/// For any cells, links and rule.
std::unique_ptr<terrain> make_cell_terrain();

/// For a two-state rule of the count, on points whose links are short, run both ways and weigh 1.
bool may_suit_blocks(const bound_rule& rule);
std::unique_ptr<terrain> make_block_terrain(const topology_data& topology);

/// In any order, which for a listed store is quicker than `for_each`.
inline void for_each_unordered(const store& cells, const cell_visitor& visit) {
  if (const auto* const listed = cells.held_as<listed_store>()) {
    listed->listing().cells.for_each(visit);
  } else {
    cells.for_each(visit);
  }
}

}  // namespace topolife::detail

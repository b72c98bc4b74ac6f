#pragma once

#include <topolife/detail/cell_index.hpp>
#include <topolife/search/objects.hpp>

#include "base/cells/disjoint_sets.hpp"
#include "cell_list.hpp"
#include "stride_run.hpp"

#include <memory>

namespace topolife::detail {

/// How a ship goes on for ever on a lattice: it keeps to a box, which moves by `shift` in each `period`.
struct endless_course {
  any_region range;
  any_point shift;
  std::int64_t period;
};

/// What some cells do when they are left alone.
struct orbit {
  std::int64_t generation = 0;
  /// From the cells themselves to their return, or else for as long as they were followed.
  std::vector<cell_list> phases;
  /// Zero if they did not come back.
  std::int64_t period = 0;
  bool moves = false;
  any_point shift{};
  /// Where cells are numbered in blocks, a ship may need two of its own periods to move by whole blocks. `period` and
  /// `shift` are then of that lap.
  std::int64_t periods_a_lap = 1;
  /// The same on the unbounded lattice, where a glued one has been unrolled.
  std::shared_ptr<const orbit> unrolled{};
  /// For a ship on a tube, if it is known.
  std::shared_ptr<const endless_course> along_tube{};
};

/// An object, wherever it is.
struct specimen {
  std::string code;
  std::int64_t period;
  bool moves;
  any_point shift;
  std::int64_t periods_a_lap;
  cell_list cells;
  /// On an unbounded lattice, the box that it keeps to for one period.
  any_region range{};
  /// It is a gun or a puffer, and `period` is that of its growth.
  bool grows = false;
  std::shared_ptr<const endless_course> along_tube{};
};

struct sighted_object {
  std::shared_ptr<const specimen> kind;
  /// What to add to its cells. It has no coordinates where cells cannot be moved.
  any_point offset;
};

/// Some generations, counted from now.
struct spell {
  std::int64_t first;
  std::int64_t end;
};

/// A topology and a rule, with what it means there for cells to be near, to come back, and to have a name.
class habitat {
 public:
  /// Throws unless the rule leaves empty space empty.
  static std::unique_ptr<habitat> of(const any_space& where, const any_rule& rule);

  habitat(any_space where, const any_rule& rule, engine for_few_cells, engine for_many_cells);
  virtual ~habitat() = default;

  const any_space& topology() const { return topology_; }
  const any_rule& rule() const { return rule_; }

  /// Throws if the rule has none.
  std::int64_t rule_period() const;

  any_world world_of(const cell_list& cells, std::int64_t generation) const;

  /// One step of a few cells that are alone.
  virtual cell_list next(const cell_list& cells, std::int64_t generation) const;

  /// Those cells, and then the others that read them.
  cell_index cells_reading(const cell_list& cells) const;

  virtual std::unique_ptr<stride_run> make_run() const { return make_plain_run(*this); }

  /// Goes on in legs that are short enough for an explosion to be noticed in time. It stops at a limit on population.
  any_world advance(any_world w, std::int64_t steps, const search::settling_limits& limits) const;

  /// Joins at least the cells that are neighbours, or have one in common. Only such cells can affect each other's
  /// future. They are known by their places in the list.
  virtual disjoint_sets join_near(const cell_list& cells) const;

  /// The sets that it gives, in the order of their first cells.
  std::vector<cell_list> groups_of(const cell_list& cells) const;

  /// Joins just the cells that are neighbours.
  virtual disjoint_sets join_linked(const cell_list& cells) const;

  /// Where cells can be moved: those that are further apart than this along any axis are not near.
  virtual any_point nearness() const { return {}; }

  /// What to take from some cells, so that they equal any others that differ only in place.
  virtual any_point offset_of(const cell_list& /*cells*/) const { return {}; }

  virtual orbit follow(const cell_list& cells, std::int64_t generation, std::int64_t horizon) = 0;
  virtual std::string code_of(const orbit& path) = 0;

  /// Whether a ship may yet come to an edge, or to links unlike those that it has met.
  virtual bool may_hide_obstacles() const { return false; }

  /// When the objects of a world must be watched, in order, to be sure that none meets another. Nothing if they are
  /// known to, or it cannot be told.
  virtual std::optional<std::vector<spell>> spells_to_watch(const cell_list& cells, std::int64_t generation,
                                                            std::span<const sighted_object> objects,
                                                            const search::settling_limits& limits) const = 0;

 protected:
  /// Runs cells alone until `is_back` says so of the path, or they die, explode, or fall into a cycle that they did not
  /// start in.
  orbit run_alone(const cell_list& cells, std::int64_t generation, std::int64_t horizon,
                  const std::function<bool(orbit&)>& is_back) const;

  /// The most generations that may pass unwatched.
  virtual std::int64_t longest_leg() const = 0;

 private:
  any_space topology_;
  any_rule rule_;
  evolver_for<any_rule> step_;
  engine for_many_cells_;
};

/// How far apart two places of a lattice must be for the rule and the stencil to be the same at both; nothing if the
/// rule follows no such pattern.
std::optional<any_point> period_in_space(const lattice& grid, const any_rule& rule);

/// Whether the rule asks only how many neighbours are in each state, and not which or where.
bool only_counts(const any_rule& rule);

/// Whether the topology is endless, and its cells are such as words, which take more memory the further out they lie.
bool has_growing_cells(const any_space& where);

/// "xs4", "xp2" or "xq4".
std::string prefix_of(const orbit& path);

std::unique_ptr<habitat> make_open_lattice(const any_space& where, const any_rule& rule, const any_point& period);
std::unique_ptr<habitat> make_linked_habitat(const any_space& where, const any_rule& rule);

void require_rule_of_bytes(const any_space& where, const any_rule& rule);

}  // namespace topolife::detail

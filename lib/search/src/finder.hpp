#pragma once

#include "habitat.hpp"
#include "shape_table.hpp"

namespace topolife::detail {

/// A world that has been found to be only objects.
struct settled_world {
  std::int64_t generation;
  std::vector<sighted_object> objects;
  /// The longest period that was looked for.
  std::int64_t horizon;
};

/// Whether a gun or a puffer is an object.
enum class growth_is : std::uint8_t { unsettled, named };

/// Tells a world's objects apart. It remembers each shape that it has met, so it is for one thread.
class object_finder {
 public:
  object_finder(const any_space& where, const any_rule& rule, search::settling_limits limits)
      : home_(habitat::of(where, rule)), limits_(std::move(limits)) {}

  /// The periods that are looked for in a young world, an older one and an old one.
  static constexpr std::array<std::int64_t, 3> horizons{32, 256, 2048};

  /// Nothing unless the cells are only objects, of periods up to `horizon`. If a later generation is known to be, its
  /// ships need not be watched again from there on.
  std::optional<settled_world> look_at(const cell_list& cells, std::int64_t generation, std::int64_t horizon,
                                       const settled_world* later = nullptr);

  /// Some generation from which the world is only objects; not the first. Nothing at a limit.
  std::optional<settled_world> run_until_settled(const cell_list& start, std::int64_t generation, growth_is growth);

  /// The first such generation, given a later one.
  settled_world earliest(const any_world& start, settled_world later);

  search::object as_object(const sighted_object& one, std::int64_t generation) const;

 private:
  /// What a shape does alone.
  struct fate {
    /// Empty if it does not repeat.
    std::vector<sighted_object> objects;
    /// The cells that it reaches. For a ship, only those where it is now.
    cell_list footprint;
    /// The box round those, where cells can be moved.
    any_region range{};
  };

  struct group {
    cell_list cells;
    any_point offset{};
    std::shared_ptr<const fate> alone{};

    bool repeats() const { return !alone->objects.empty(); }
    bool is_static() const { return repeats() && alone->footprint.size() == cells.size(); }
    void list_objects(std::vector<sighted_object>& all) const {
      for (const sighted_object& one : alone->objects) all.emplace_back(one.kind, one.offset + offset);
    }
  };

  std::vector<sighted_object> objects_in(const orbit& whole);
  void learn_fate(group& one, std::int64_t generation, std::int64_t horizon);
  std::shared_ptr<const specimen> specimen_of(const orbit& path);
  std::vector<char> which_are_in_doubt(std::span<const group> groups) const;
  disjoint_sets join_by_footprints(std::span<const group> groups) const;
  bool merge_groups(std::vector<group>& groups, growth_is growth) const;
  std::optional<settled_world> split_up(const cell_list& cells, std::int64_t generation, std::int64_t horizon,
                                        growth_is growth);
  bool stays_settled(const cell_list& cells, const settled_world& found, const settled_world* later);
  bool keep_apart(const cell_list& all, const settled_world& found, std::int64_t steps);
  std::optional<cell_list> run_for(const cell_list& cells, std::int64_t generation, std::int64_t steps);

  /// For a world that has grown steadily from the age `since` to the age `until`.
  std::optional<settled_world> look_for_growth(const cell_list& start, std::int64_t generation, std::int64_t since,
                                               std::int64_t until);

  std::unique_ptr<habitat> home_;
  search::settling_limits limits_;
  // Each is made when it is first needed.
  std::unique_ptr<stride_run> run_;
  std::unique_ptr<stride_run> watch_;
  shape_table<std::shared_ptr<const fate>> fates_;
  std::size_t cells_remembered_ = 0;
};

}  // namespace topolife::detail

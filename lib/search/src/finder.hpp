#pragma once

#include "habitat.hpp"

#include <unordered_map>

namespace topolife::detail {

/// A world that has been found to be only objects.
struct settled_world {
  any_world world;
  std::vector<sighted_object> objects;
  /// The longest period that was looked for.
  std::int64_t horizon;
};

/// Tells a world's objects apart. It remembers each shape that it has met, so it is for one thread.
class object_finder {
 public:
  object_finder(const any_space& where, const any_rule& rule, search::settling_limits limits)
      : home_(habitat::of(where, rule)), limits_(std::move(limits)) {}

  /// The periods that are looked for in a young world, an older one and an old one.
  static constexpr std::array<std::int64_t, 3> horizons{32, 256, 2048};

  /// Nothing unless the world is only objects, of periods up to `horizon`. If a later generation is known to be, its
  /// ships need not be watched again from there on.
  std::optional<settled_world> look_at(const any_world& w, std::int64_t horizon, const settled_world* later = nullptr);

  /// Some generation from which the world is only objects; not the first. Nothing at a limit.
  std::optional<settled_world> run_until_settled(const any_world& start);

  /// The first such generation, given a later one.
  settled_world earliest(const any_world& start, settled_world later);

  search::object as_object(const sighted_object& one, std::int64_t generation) const;

 private:
  struct shape {
    cell_list cells;
    std::int64_t phase_of_rule;
    std::int64_t horizon;

    friend bool operator==(const shape&, const shape&) = default;
  };

  struct shape_hash {
    std::size_t operator()(const shape& one) const { return hash_of_list(one.cells); }
  };

  /// What a shape does alone.
  struct fate {
    /// Empty if it does not repeat.
    std::vector<std::shared_ptr<const specimen>> objects;
    /// The cells that it reaches. For a ship, only those where it is now.
    cell_list footprint;
  };

  struct group {
    cell_list cells;
    any_point offset{};
    std::shared_ptr<const fate> alone{};
  };

  void learn_fate(group& one, std::int64_t generation, std::int64_t horizon);
  std::shared_ptr<const specimen> specimen_of(const orbit& path);
  bool merge_groups(std::vector<group>& groups) const;
  std::optional<settled_world> split_up(const any_world& w, std::int64_t horizon);
  bool stays_settled(const settled_world& found, const settled_world* later) const;

  std::unique_ptr<habitat> home_;
  search::settling_limits limits_;
  std::unordered_map<shape, std::shared_ptr<const fate>, shape_hash> fates_;
  std::size_t cells_remembered_ = 0;
};

}  // namespace topolife::detail

#pragma once

#include <topolife/evolve.hpp>

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace topolife::detail {

class tile_set;

/// The live cells of one tile.
struct parcel {
  std::int64_t population = 0;
  /// It may not be as it was before the last stride.
  bool has_changed = false;
};

/// Worlds on an endless lattice, which are run one after another, and looked into and changed between strides. Where it
/// can, it keeps the tiles engine running, since starting that costs as much as some dozens of steps.
class tiled_run {
 public:
  /// Takes a world so many steps, or fewer if it gives up.
  using world_step = std::function<any_world(const any_world&, std::int64_t steps)>;

  /// The rule must leave empty space empty. `otherwise` is used if the engine cannot be kept.
  static std::unique_ptr<tiled_run> of(const any_space& where, const any_rule& rule, world_step otherwise);

  virtual ~tiled_run() = default;

  /// Empties the world.
  virtual void restart(std::int64_t generation) = 0;

  /// Adds `offset` to each of the cells, where the world must be empty.
  virtual void add(std::span<const placed_state> cells, const any_point& offset) = 0;

  /// Says how many it took.
  virtual std::int64_t advance(std::int64_t steps) = 0;

  /// By their tiles' numbers, which last until the next `add` or `advance`.
  virtual std::span<const parcel> parcels() = 0;

  /// Round the cells of a tile that has some, as of the last call of `parcels`.
  const any_region& box_of(std::size_t tile);

  /// Empties some tiles, whose cells must be too far from any others to affect them in the next few steps.
  virtual void erase(std::span<const std::size_t> tiles) = 0;

  /// Adds the cells of a tile, or of them all, to the end of a list, with `offset` taken from each.
  void read(std::size_t tile, const any_point& offset, std::vector<placed_state>& cells) const;
  void read_all(const any_point& offset, std::vector<placed_state>& cells) const;

 protected:
  /// The parcel of a tile that has changed.
  parcel describe(std::size_t tile);

 private:
  virtual const tile_set& tiles() const = 0;

  /// Most are never asked for before their tiles change again.
  struct kept_box {
    bool is_known = false;
    any_region box{};
  };
  std::vector<kept_box> boxes_;
};

}  // namespace topolife::detail

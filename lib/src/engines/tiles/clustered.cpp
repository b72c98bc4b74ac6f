// For lattices on which a tile's border would dwarf it: many dimensions, a wide stencil, or a short bounded axis; and
// for a rule that must know just which cell it is at, as one that draws at random must. The tiles fall into clusters
// that are out of one another's reach, and each cluster runs as one box on the dense engine. A cluster that comes back
// as it was will do so again, and is only copied for as long as nothing comes near it.
#include "engines/dense/dense_box.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <map>

namespace topolife::detail {
namespace {

class clustered_runner final : public runner {
 public:
  explicit clustered_runner(const job& task)
      : rule_(task.rule),
        grid_(rule_->topology()->require_lattice("tiling")),
        threads_(task.threads),
        now_(as_tiled(task.start)) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    const tile_set& tiles = now_->tiles();
    const auto [boxes, first_tiles] = group_tiles();
    const auto [steps, grid, clusters, area] = choose_leap(boxes, at_most);
    const bool keeps_phase = rule_->period() != 0 && steps % rule_->period() == 0;

    const any_state background = rule_->uniform_after(now_->background(), {generation, steps});
    tile_builder next(rule_->topology(), background);
    quiet_boxes quiet;
    bool is_all_quiet = background == now_->background();
    double quiet_area = 0;
    std::vector<std::size_t> cluster;
    for (const std::vector<std::size_t>& groups : clusters) {
      cluster.clear();
      for (const std::size_t group : groups) {
        for (std::size_t tile = first_tiles[group]; tile < first_tiles[group + 1]; ++tile) cluster.push_back(tile);
      }
      const any_region box = hull(boxes, groups);
      const auto known = quiet_.find({box.min, box.max});
      if (known != quiet_.end() && steps % known->second == 0) {
        for (const std::size_t tile : cluster) next.add_tile(tiles, tile);
        quiet.insert(*known);
        quiet_area += volume(dense_box::grown(grid, box, steps));
      } else if (run_cluster(grid, cluster, box, {generation, steps}, next) && keeps_phase &&
                 background == now_->background()) {
        quiet[{box.min, box.max}] = steps;
      } else {
        is_all_quiet = false;
      }
    }
    now_ = next.finish();
    quiet_ = std::move(quiet);
    busy_area_ = area - quiet_area;
    return is_all_quiet ? at_most - (at_most % steps) : steps;
  }

  std::optional<activity> measure_activity() override {
    return activity{.cells = static_cast<double>(now_->population()), .area = busy_area_};
  }

  store_ptr finish() override { return now_; }

 private:
  /// The corners of each cluster that came back unchanged, and after how many steps.
  using quiet_boxes = std::map<std::pair<any_point, any_point>, std::int64_t>;

  struct leap_plan {
    std::int64_t steps;
    lattice grid;
    std::vector<std::vector<std::size_t>> clusters{};
    double area = 0;  // Of all their boxes.
  };

  /// Runs of tiles that are sure to be in one cluster: the box around each run, and the tile at which it starts.
  struct tile_groups {
    budgeted_vector<any_region> boxes{"the tiles"};
    budgeted_vector<std::size_t> first_tiles{"the tiles"};
  };

  tile_groups group_tiles() const {
    const tile_set& tiles = now_->tiles();
    tile_groups groups;
    std::optional<any_region> around;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
      const any_region box = tiles.bounds(tile).value_or(any_region{});
      if (around && !touch(*around, box)) groups.boxes.push_back(*std::exchange(around, std::nullopt));
      if (!around) groups.first_tiles.push_back(tile);
      include(around, box);
    }
    if (around) groups.boxes.push_back(*around);
    groups.first_tiles.push_back(tiles.size());
    return groups;
  }

  static bool touch(const any_region& one, const any_region& other) {
    for (std::size_t axis = 0; axis < one.min.size(); ++axis) {
      if (other.min[axis] > one.max[axis] + 2 || one.min[axis] > other.max[axis] + 2) return false;
    }
    return true;
  }

  /// Says whether it came back unchanged.
  bool run_cluster(const lattice& grid, std::span<const std::size_t> cluster, const any_region& box, interval run,
                   tile_builder& next) const {
    dense_box part(grid, dense_box::grown(grid, box, run.steps), now_->background(), rule_.get());
    for (const std::size_t tile : cluster) copy_tile(tile, part);
    const bool is_unchanged = part.advance(*rule_, run, threads_);
    std::move(part).take_bit_rows(rule_->uniform_after(now_->background(), run),
                                  std::bind_front(&tile_builder::add_bits, &next));
    return is_unchanged;
  }

  leap_plan plan_leap(std::span<const any_region> boxes, const any_region& all, std::int64_t steps) const {
    leap_plan plan{steps, dense_box::as_seen_from(grid_, all, steps)};
    plan.clusters = dense_box::clusters(plan.grid, boxes, steps);
    for (const auto& cluster : plan.clusters)
      plan.area += volume(dense_box::grown(plan.grid, hull(boxes, cluster), steps));
    return plan;
  }

  /// A longer leap spreads the cost of cutting, but needs a wider margin.
  leap_plan choose_leap(std::span<const any_region> boxes, std::int64_t at_most) const {
    constexpr std::int64_t longest = 128;
    constexpr double always_cheap = 1 << 15;
    std::optional<any_region> all;
    for (const any_region& box : boxes) include(all, box);
    if (!all) return {at_most, grid_};

    leap_plan plan = plan_leap(boxes, *all, 1);
    const double affordable = std::max(always_cheap, 2 * plan.area);
    while (plan.steps < std::min(at_most, longest)) {
      leap_plan longer = plan_leap(boxes, *all, std::min(2 * plan.steps, at_most));
      if (longer.area > affordable) break;
      plan = std::move(longer);
    }
    return plan;
  }

  void copy_tile(std::size_t tile, dense_box& part) const {
    const tile_set& tiles = now_->tiles();
    const word* row = tiles.words(tile).data();
    for (std::size_t plane = 0; plane < tiles.depth(); ++plane) {
      for_each_row(tiles.box(tile), [&](const any_point& start) {
        if (const word cells = *row++; cells != 0) part.toggle_bits(start, plane, cells);
      });
    }
  }

  rule_ptr rule_;
  const lattice& grid_;
  unsigned threads_;
  std::shared_ptr<const tiled_store> now_;
  quiet_boxes quiet_;
  double busy_area_ = 0;
};

}  // namespace

runner_ptr start_clustered_tiles(const job& task) { return std::make_unique<clustered_runner>(task); }

}  // namespace topolife::detail

// On a lattice with no edges, a shape behaves alike wherever it is, and a ship keeps its course for ever.
#include <topolife/questions.hpp>

#include "courses.hpp"
#include "flights.hpp"
#include "lattice_codes.hpp"
#include "near_points.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// Runs are short, so there is no point in racing HashLife.
engine engine_for_short_runs(const any_space& where, const any_rule& rule) {
  const engine usual = choose_engine(any_world(where), rule).engine;
  return usual == engine::tiles ? usual : engine::automatic;
}

class open_lattice final : public habitat {
 public:
  open_lattice(const any_space& where, const any_rule& rule, const any_point& period, engine which)
      : habitat(where, rule, which, which),
        period_(period),
        reach_(period),
        apart_(period),
        middle_(period),
        namer_(*this, period),
        ships_(*this) {
    constexpr coordinate third_of_tile = 16;
    for (std::size_t axis = 0; axis < apart_.size(); ++axis) {
      reach_[axis] = where.lattice()->stencil().reach(axis);
      apart_[axis] = 2 * reach_[axis];
      middle_[axis] = axis == 0 || apart_.size() == 2 ? third_of_tile / period[axis] * period[axis] : 0;
    }
    stencil_is_box_ = where.lattice()->stencil().measure() == stencil::norm::chebyshev;
    is_uniform_ = period == any_point::filled(period.size(), 1);
  }

  cell_list next(const cell_list& cells, std::int64_t generation) const override {
    if (cells.empty()) return {};
    if (!for_few_cells_) for_few_cells_ = make_tiled_run();
    const any_point offset = middle_ - offset_of(cells);
    for_few_cells_->restart(generation);
    for_few_cells_->add(cells, offset);
    for_few_cells_->advance(1);
    cell_list later;
    later.reserve(2 * cells.size());
    for_few_cells_->read_all(offset, later);
    sort_list(later);
    return later;
  }

  std::unique_ptr<stride_run> make_run() const override {
    return make_run_with_flights(*this, ships_, make_tiled_run(), middle_);
  }

  disjoint_sets join_near(const cell_list& cells) const override { return join_within(cells, apart_); }

  disjoint_sets join_linked(const cell_list& cells) const override {
    return stencil_is_box_ ? join_within(cells, reach_) : habitat::join_linked(cells);
  }

  any_point nearness() const override { return apart_; }

  any_point offset_of(const cell_list& cells) const override {
    const any_point first(cells.front().cell.coordinates());
    return is_uniform_ ? first : first - within_period(first, period_);
  }

  orbit follow(const cell_list& cells, std::int64_t generation, std::int64_t horizon) override {
    return run_alone(cells, generation, horizon, [this](orbit& path) {
      const std::optional<any_point> shift = shift_from(path.phases.front(), path.phases.back());
      if (!shift || within_period(*shift, period_) != any_point::filled(period_.size())) return false;
      path.period = std::ssize(path.phases) - 1;
      path.moves = *shift != any_point::filled(period_.size());
      path.shift = *shift;
      if (!path.moves) return true;
      path.periods_a_lap = namer_.slides_in(path);
      ships_.add(path);
      return true;
    });
  }

  std::string code_of(const orbit& path) override { return namer_.code_of(path); }

  std::optional<std::vector<spell>> spells_to_watch(const cell_list& /*cells*/, std::int64_t /*generation*/,
                                                    std::span<const sighted_object> objects,
                                                    const search::settling_limits& /*limits*/) const override {
    return spells_of_meetings(objects, apart_);
  }

 private:
  std::int64_t longest_leg() const override {
    constexpr std::array<std::int64_t, 5> in_dimensions{0, 4096, 480, 24, 4};
    const std::int64_t leg = period_.size() < in_dimensions.size() ? in_dimensions.at(period_.size()) : 1;
    return std::max<std::int64_t>(1, 2 * leg / std::max<coordinate>(std::ranges::max(apart_), 1));
  }

  /// A world that explodes is given up after a leg.
  std::unique_ptr<tiled_run> make_tiled_run() const {
    return tiled_run::of(topology(), rule(), [this](const any_world& w, std::int64_t steps) {
      return advance(w, std::min(steps, longest_leg()), {});
    });
  }

  any_point period_;
  any_point reach_;
  any_point apart_;   // Cells that are further apart than this along any axis have no neighbour in common.
  any_point middle_;  // A whole number of periods from the origin, and well within a tile.
  bool is_uniform_;
  bool stencil_is_box_;
  lattice_namer namer_;
  fleet ships_;
  mutable std::unique_ptr<tiled_run> for_few_cells_;
};

}  // namespace

std::unique_ptr<habitat> make_open_lattice(const any_space& where, const any_rule& rule, const any_point& period) {
  return std::make_unique<open_lattice>(where, rule, period, engine_for_short_runs(where, rule));
}

}  // namespace topolife::detail

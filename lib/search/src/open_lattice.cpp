// On a lattice with no edges, a shape behaves alike wherever it is, and a ship keeps its course for ever.
#include <topolife/questions.hpp>

#include "habitat.hpp"
#include "lattice_codes.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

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
      : habitat(where, rule, which, which), period_(period), apart_(period), namer_(*this, period) {
    for (std::size_t axis = 0; axis < apart_.size(); ++axis) apart_[axis] = 2 * where.lattice()->stencil().reach(axis);
  }

  disjoint_sets join_near(std::span<const any_cell* const> cells) const override {
    disjoint_sets sets(cells.size());
    std::vector<std::pair<coordinate, std::size_t>> by_height;
    std::vector<const coordinate*> places;
    for (const any_cell* const cell : cells) {
      by_height.emplace_back(cell->coordinates().back(), places.size());
      places.push_back(cell->coordinates().data());
    }
    std::ranges::sort(by_height);
    const std::size_t last = apart_.size() - 1;
    for (auto one = by_height.begin(); one != by_height.end(); ++one) {
      for (auto other = one + 1; other != by_height.end() && other->first - one->first <= apart_[last]; ++other) {
        std::size_t axis = 0;
        while (axis < last && std::abs(places[one->second][axis] - places[other->second][axis]) <= apart_[axis]) ++axis;
        if (axis == last) sets.join(one->second, other->second);
      }
    }
    return sets;
  }

  any_point offset_of(const cell_list& cells) const override {
    const any_point first(cells.front().cell.coordinates());
    return first - within_period(first, period_);
  }

  orbit follow(const cell_list& cells, std::int64_t generation, std::int64_t horizon) override {
    return run_alone(cells, generation, horizon, [this](orbit& path) {
      const std::optional<any_point> shift = shift_from(path.phases.front(), path.phases.back());
      if (!shift || within_period(*shift, period_) != any_point::filled(period_.size())) return false;
      path.period = std::ssize(path.phases) - 1;
      path.moves = *shift != any_point::filled(period_.size());
      path.shift = *shift;
      if (path.moves) path.periods_a_lap = namer_.slides_in(path);
      return true;
    });
  }

  std::string code_of(const orbit& path) override { return namer_.code_of(path); }

  std::optional<std::int64_t> time_to_watch(const any_world& /*w*/, std::span<const sighted_object> objects,
                                            const search::settling_limits& /*limits*/) const override {
    double latest = 0;
    for (const sighted_object& ship : objects) {
      for (const sighted_object& other : ship.kind->moves ? objects : objects.first(0)) {
        if (&other != &ship) latest = std::max(latest, last_meeting(ship, other));
      }
    }
    return static_cast<std::int64_t>(std::min(std::ceil(latest), 1e18));
  }

 private:
  std::int64_t longest_leg() const override {
    constexpr std::array<std::int64_t, 5> in_dimensions{0, 4096, 480, 24, 4};
    const std::int64_t leg = period_.size() < in_dimensions.size() ? in_dimensions.at(period_.size()) : 1;
    return std::max<std::int64_t>(1, 2 * leg / std::max<coordinate>(std::ranges::max(apart_), 1));
  }

  /// The last time at which the boxes of two objects are near, as each goes straight on; 0 if they never are.
  double last_meeting(const sighted_object& one, const sighted_object& other) const {
    const auto speed = [](const specimen& kind, std::size_t axis) {
      return static_cast<double>(kind.shift[axis]) / static_cast<double>(kind.period);
    };
    constexpr double never = std::numeric_limits<double>::infinity();
    double first = 0;
    double last = never;
    for (std::size_t axis = 0; axis < apart_.size() && first <= last; ++axis) {
      const coordinate gap = other.offset[axis] - one.offset[axis];
      const coordinate slack = apart_[axis] + std::abs(one.kind->shift[axis]) + std::abs(other.kind->shift[axis]);
      const auto low = static_cast<double>(gap + other.kind->range.min[axis] - one.kind->range.max[axis] - slack);
      const auto high = static_cast<double>(gap + other.kind->range.max[axis] - one.kind->range.min[axis] + slack);
      const double closing = speed(*one.kind, axis) - speed(*other.kind, axis);
      if (closing == 0 && (low > 0 || high < 0)) return 0;
      if (closing == 0) continue;
      first = std::max(first, std::min(low / closing, high / closing));
      last = std::min(last, std::max(low / closing, high / closing));
    }
    if (first > last) return 0;
    return last == never ? 2 * static_cast<double>(std::lcm(one.kind->period, other.kind->period)) : last;
  }

  any_point period_;
  any_point apart_;  // Cells that are further apart than this along any axis have no neighbour in common.
  lattice_namer namer_;
};

}  // namespace

std::unique_ptr<habitat> make_open_lattice(const any_space& where, const any_rule& rule, const any_point& period) {
  return std::make_unique<open_lattice>(where, rule, period, engine_for_short_runs(where, rule));
}

}  // namespace topolife::detail

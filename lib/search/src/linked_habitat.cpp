// Any topology, known only by its links. A pattern has *moved* when it has left its place, and the graph around it
// looks as it did there, several times running. On a glued lattice, it is first unrolled onto the unbounded one, if it
// can be.
#include <topolife/cycle.hpp>
#include <topolife/detail/few_cells.hpp>
#include <topolife/questions.hpp>

#include "base/arithmetic.hpp"
#include "courses.hpp"
#include "graph_form.hpp"
#include "shape_table.hpp"
#include "topology/geometry.hpp"
#include "tube.hpp"

#include <algorithm>
#include <map>

namespace topolife::detail {
namespace {

std::unique_ptr<habitat> cover_of(const any_space& where, const any_rule& rule) {
  const std::optional<lattice>& grid = where.lattice();
  const std::optional<any_point> period = grid ? period_in_space(*grid, rule) : std::nullopt;
  if (!period) return nullptr;
  return make_open_lattice(any_space(lattice(std::vector(grid->dimensions(), axis::unbounded()), grid->stencil())),
                           rule, *period);
}

/// How many live cells can be stepped by their links in about the time of a step of the whole.
std::size_t few_cells_in(const any_space& where) {
  const std::optional<lattice>& grid = where.lattice();
  if (!where.is_finite()) return 0;
  if (!grid) return where.cells().size() / 64;
  constexpr double cells_a_link = 16;
  const double degree = grid->stencil().size(grid->dimensions()) + 1;
  return static_cast<std::size_t>(static_cast<double>(where.cells().size()) / (cells_a_link * degree * degree));
}

class linked_habitat final : public habitat {
 public:
  linked_habitat(const any_space& where, const any_rule& rule)
      : habitat(where, rule, where.lattice() ? engine::automatic : engine::sparse, engine::automatic),
        cover_(cover_of(where, rule)),
        tube_(tube::of(*this)),
        few_cells_(few_cells_in(where)) {}

  /// A step of a finite world goes through all of it, and so is too dear for a few cells in a large one.
  cell_list next(const cell_list& cells, std::int64_t generation) const override {
    if (cells.size() > few_cells_) return habitat::next(cells, generation);
    const any_point no_offset;
    const shape_view key{cells, no_offset, floor_mod(generation, rule_period())};
    if (const cell_list* const known = steps_.find(key)) return *known;
    constexpr std::size_t most_remembered = 1 << 18;
    cells_remembered_ += cells.size() + 4;
    if (cells_remembered_ > most_remembered) {
      steps_.clear();
      cells_remembered_ = 0;
    }
    return steps_.add(key, next_by_links(cells, generation));
  }

  std::unique_ptr<stride_run> make_run() const override {
    if (!tube_) return habitat::make_run();
    return tube_->make_run(
        [this](const any_world& w, std::int64_t steps) { return advance(w, std::min(steps, longest_leg()), {}); });
  }

  any_point offset_of(const cell_list& cells) const override { return tube_ ? tube_->offset_of(cells) : any_point{}; }
  any_point nearness() const override { return tube_ ? tube_->nearness() : any_point{}; }

  orbit follow(const cell_list& cells, std::int64_t generation, std::int64_t horizon) override {
    std::optional<orbit> path = follow_unrolled(cells, generation, horizon);
    if (!path) path = unrolled_if_ever(follow_by_links(cells, generation, horizon), horizon);
    if (tube_ && path->moves) path->along_tube = tube_->course_of(*path);
    return *std::move(path);
  }

  /// An oscillator's phases go round. A ship's go on, so two periods of them are needed.
  std::string code_of(const orbit& path) override {
    if (path.unrolled) return cover_->code_of(*path.unrolled);
    std::vector<cell_list> phases = path.phases;
    const auto period = static_cast<std::size_t>(path.period);
    lengthen(phases, path.generation, 2 * period);
    std::string best;
    for (std::size_t first = 0; first < period; ++first) {
      if ((path.generation + static_cast<std::int64_t>(first)) % rule_period() != 0) continue;
      const std::string form = graph_form(*this, std::span(phases).subspan(first, period + (path.moves ? 1 : 0)));
      best = best.empty() ? form : std::min(best, form);
    }
    return prefix_of(path) + "_G" + best;
  }

  bool may_hide_obstacles() const override { return !topology().is_finite(); }

  /// A finite world is watched for a whole lap, and an endless one for the whole of the limit, unless the courses of
  /// its ships are known.
  std::optional<std::vector<spell>> spells_to_watch(const cell_list& cells, std::int64_t generation,
                                                    std::span<const sighted_object> objects,
                                                    const search::settling_limits& limits) const override {
    if (std::ranges::none_of(objects, [](const sighted_object& one) { return one.kind->moves; }))
      return std::vector<spell>{};
    const auto is_charted = [](const sighted_object& one) { return !one.kind->moves || one.kind->along_tube; };
    if (std::ranges::all_of(objects, is_charted)) return spells_of_meetings(objects, nearness());
    constexpr std::int64_t long_while = 1024;
    if (!topology().is_finite()) return std::vector{spell{0, std::max(limits.generations, long_while / 8)}};
    const std::optional<cycle> lap =
        find_cycle(world_of(cells, generation), rule(), std::max(limits.generations, long_while),
                   {.threads = 1, .stop = limits.stop});
    if (!lap || lap->start != generation) return std::nullopt;
    return std::vector{spell{0, lap->period}};
  }

 private:
  /// Where cells are not points of a few dimensions, a pattern may double with each generation.
  std::int64_t longest_leg() const override {
    if (topology().is_finite()) return coordinate_limit;
    const std::optional<lattice>& grid = topology().lattice();
    const bool is_tube = grid && std::ranges::count(grid->axes(), gluing::unbounded, &axis::ends) == 1;
    if (is_tube && grid->dimensions() <= 2) return 4096;
    const cell_type* const type = access::data(topology())->cell;
    const std::size_t dimensions = type != nullptr ? type->dimensions : 0;
    return dimensions >= 1 && dimensions <= 3 ? 24 : 2;
  }

  cell_list next_by_links(const cell_list& cells, std::int64_t generation) const {
    const cell_index near = cells_reading(cells);
    const auto state_of = [&](const any_cell& cell) -> any_state {
      const std::size_t number = near.find(cell).value_or(cells.size());
      return number < cells.size() ? cells[number].state : 0;
    };
    cell_list later;
    for (std::size_t number = 0;
         const any_state state : next_states(topology(), rule(), generation, state_of, near.cells())) {
      if (state != 0) later.push_back({near[number], state});
      ++number;
    }
    sort_list(later);
    return later;
  }

  /// `generation` is that of the first.
  void add_phase(std::vector<cell_list>& phases, std::int64_t generation) const {
    phases.push_back(next(phases.back(), generation + std::ssize(phases) - 1));
  }

  /// It gives up on what grows to twice the size of any phase so far.
  void lengthen(std::vector<cell_list>& phases, std::int64_t generation, std::size_t last) const {
    const std::size_t most_cells = 2 * std::ranges::max(phases, {}, &cell_list::size).size();
    while (phases.size() <= last && phases.back().size() <= most_cells) add_phase(phases, generation);
  }

  bool has_left(const cell_list& home, const cell_list& now) const {
    cell_list both = home;
    both.insert(both.end(), now.begin(), now.end());
    disjoint_sets sets = join_near(both);
    for (std::size_t number = home.size(); number < both.size(); ++number) {
      if (sets.root_of(number) < home.size()) return false;
    }
    return true;
  }

  /// Its period is the first time at which it looks the same. Where cells are points, a mirror image does not count.
  bool proves_ship(orbit& path) const {
    constexpr std::size_t journeys = 4;
    const std::size_t away = path.phases.size() - 1;
    std::vector<cell_list> phases = path.phases;
    lengthen(phases, path.generation, journeys * away);
    if (phases.size() <= journeys * away || phases.back().empty()) return false;
    const auto looks_same_every = [&](std::size_t period) {
      const std::string first = graph_form(*this, std::span(phases).first(period + 1));
      for (std::size_t start = period; start + period < phases.size(); start += period) {
        if (phases[start].size() != phases[0].size() ||
            graph_form(*this, std::span(phases).subspan(start, period + 1)) != first)
          return false;
      }
      return true;
    };
    const auto step = static_cast<std::size_t>(rule_period());
    std::size_t period = step;
    while (period <= away && (away % period != 0 || !looks_same_every(period))) period += step;
    if (period > away) return false;

    const auto is_plain_move = [&](std::size_t lap) {
      for (std::size_t start = 0; start + lap < phases.size(); ++start) {
        if (shift_from(phases[start], phases[start + lap]) &&
            shift_from(phases[start + 1], phases[std::min(start + lap + 1, phases.size() - 1)]))
          return true;
      }
      return false;
    };
    if (!is_plain_move(period) && is_plain_move(2 * period)) period *= 2;
    phases.resize(period + 1);
    path = {path.generation, std::move(phases), static_cast<std::int64_t>(period), true};
    return true;
  }

  orbit follow_by_links(const cell_list& cells, std::int64_t generation, std::int64_t horizon) const {
    std::string home_form;
    return run_alone(cells, generation, horizon, [&](orbit& path) {
      if (path.phases.back() == cells) {
        path.period = std::ssize(path.phases) - 1;
        if (const std::optional<lattice>& grid = topology().lattice())
          path.shift = any_point::filled(grid->dimensions());
        return true;
      }
      const cell_list& now = path.phases.back();
      const bool has_slid = tube_ && shifted_list(cells, offset_of(now) - offset_of(cells)) == now;
      if (!has_slid && !(has_left(cells, now) && may_be_alike(*this, cells, now))) return false;
      if (home_form.empty()) home_form = graph_form(*this, {&cells, 1});
      return graph_form(*this, {&now, 1}) == home_form && proves_ship(path);
    });
  }

  /// Nothing if the cells go right round the lattice.
  std::optional<cell_list> unrolled(const cell_list& cells) const {
    const lattice& grid = *topology().lattice();
    any_point reach = any_point::filled(grid.dimensions());
    // The parts of one object may be some way apart.
    for (std::size_t axis = 0; axis < reach.size(); ++axis) reach[axis] = 2 * grid.stencil().reach(axis);
    std::map<any_point, std::pair<any_state, std::optional<any_point>>> places;
    for (const auto& [cell, state] : cells) places[any_point(cell.coordinates())].first = state;
    cell_list found;
    bool is_consistent = true;
    const auto meet = [&](const any_point& p) {
      const std::optional<any_point> real = grid.resolve(p);
      const auto entry = real ? places.find(*real) : places.end();
      if (entry == places.end()) return;
      auto& [state, place] = entry->second;
      if (!place) found.push_back({place.emplace(p), state});
      is_consistent = is_consistent && place == p;
    };
    for (const auto& [start, entry] : places) {
      std::size_t explored = found.size();
      if (!entry.second) meet(start);
      for (; explored < found.size() && is_consistent; ++explored) {
        const any_point p(found[explored].cell.coordinates());
        for_each_point({p - reach, p + reach}, meet);
      }
    }
    sort_list(found);
    return is_consistent ? std::optional(found) : std::nullopt;
  }

  /// Nothing unless the cells repeat on the unbounded lattice, and do just the same here.
  std::optional<orbit> follow_unrolled(const cell_list& cells, std::int64_t generation, std::int64_t horizon) {
    const std::optional<cell_list> flat = cover_ ? unrolled(cells) : std::nullopt;
    if (!flat) return std::nullopt;
    const auto abroad = std::make_shared<const orbit>(cover_->follow(*flat, generation, horizon));
    if (abroad->period == 0) return std::nullopt;
    orbit path{generation, {cells}, abroad->period, abroad->moves, abroad->shift, abroad->periods_a_lap, abroad};
    const auto glued = [this](const any_point& p) { return topology().lattice()->resolve(p).value_or(p); };
    for (const cell_list& there : std::span(abroad->phases).subspan(1)) {
      add_phase(path.phases, generation);
      if (path.phases.back() != mapped_list(there, glued)) return std::nullopt;
    }
    return path;
  }

  /// In some phases, the parts of an object may be too far apart to tell on which side of each other they lie.
  orbit unrolled_if_ever(orbit path, std::int64_t horizon) {
    for (std::int64_t age = 1; cover_ && age < path.period; ++age) {
      std::optional<orbit> later =
          follow_unrolled(path.phases[static_cast<std::size_t>(age)], path.generation + age, horizon);
      if (!later) continue;
      later->generation = path.generation;
      later->phases = {path.phases.front()};
      while (std::ssize(later->phases) <= later->period) add_phase(later->phases, path.generation);
      return *std::move(later);
    }
    return path;
  }

  std::unique_ptr<habitat> cover_;  // The unbounded lattice, if there is one.
  std::optional<tube> tube_;
  std::size_t few_cells_;
  mutable shape_table<cell_list> steps_;  // Splitting a large pattern tries the same parts again and again.
  mutable std::size_t cells_remembered_ = 0;
};

}  // namespace

std::unique_ptr<habitat> make_linked_habitat(const any_space& where, const any_rule& rule) {
  return std::make_unique<linked_habitat>(where, rule);
}

}  // namespace topolife::detail

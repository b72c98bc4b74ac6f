#include "engines/light_cone/lattice_cone.hpp"

#include "engines/dense/dense_box.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

void edit_all(dense_box& part, const episode& one) {
  part.for_each_row([&](const any_point& start, std::span<any_state> row) {
    any_point cell = start;
    for (any_state& state : row) {
      state ^= one.edit(cell, state);
      ++cell[0];
    }
    part.toggle(start, row);
  });
}

/// A box is the cone itself under Moore's stencil, but under a thin one in many dimensions it is far more.
bool is_box_thrifty(const lattice& grid, std::int64_t steps) {
  constexpr std::size_t few_dimensions = 4;
  return steps > 0 && (grid.dimensions() <= few_dimensions || grid.stencil().measure() == stencil::norm::chebyshev);
}

/// A box has the whole of each bounded axis.
bool has_vast_section(const lattice& grid) {
  constexpr double largest = 1 << 24;
  return volume(with_whole_axes(grid, box_of_size(any_point::filled(grid.dimensions(), 1)))) > largest;
}

}  // namespace

lattice_cone::answer_ptr lattice_cone::compute(const lattice& grid, const predicate& start,
                                               std::span<const episode> episodes, const any_region& wanted) {
  const std::int64_t steps = total_steps(episodes);
  const double affordable = std::max(1.25 * volume(dense_box::grown(grid, wanted, steps)), 4096.0);
  std::int64_t extra = 0;
  // A world that is made from others passes its margin on to them, so there the margins would mount up.
  while (!start.at_each && extra < 1024 &&
         volume(dense_box::grown(grid, wanted, steps + (2 * extra) + 1)) <= affordable)
    extra = (2 * extra) + 1;

  dense_box part(grid, dense_box::grown(grid, wanted, steps + extra), 0);
  const std::vector<any_state> whole = start.at_each ? start.at_each(cells_of(part.box())) : std::vector<any_state>{};
  part.for_each_row([&](const any_point& first, std::span<any_state> row) {
    if (whole.empty()) {
      sample_row(start, first, row);
    } else {
      std::copy_n(&whole[index_in(part.box(), first)], row.size(), row.begin());
    }
    part.toggle(first, row);
  });
  int states = max_states;
  for (const episode& one : episodes) {
    if (one.edit) edit_all(part, one);
    if (one.rule && states > one.rule->states()) {
      part.for_each_row([&](const any_point& /*start*/, std::span<any_state> states_there) {
        one.rule->require_state(highest_of(states_there));
      });
    }
    if (one.rule) part.advance(*one.rule, one.run, 1);
    states = one.rule ? one.rule->states() : max_states;
  }

  const any_region box = dense_box::grown(grid, wanted, extra);
  auto result = std::make_shared<answer>(answer{box, reservation(volume(box), "the light cone"), {}});
  result->states.resize(static_cast<std::size_t>(volume(box)));
  for_each_row(box, [&](const any_point& first) {
    part.read(first,
              std::span(result->states).subspan(index_in(box, first), static_cast<std::size_t>(length_along(box, 0))));
  });
  return result;
}

lattice_cone::answer_ptr lattice_cone::known_answer(const any_region& wanted) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(answers_, [&](const answer_ptr& one) {
    return is_inside(one->box, wanted.min) && is_inside(one->box, wanted.max);
  });
  return found == answers_.end() ? nullptr : *found;
}

std::optional<std::vector<any_state>> lattice_cone::states(const topology_data& topology, const predicate& start,
                                                           std::span<const episode> episodes,
                                                           std::span<const any_cell> cells) {
  const std::optional<lattice>& grid = topology.lattice;
  const auto lacks_graph = [](const episode& one) { return one.rule && !one.rule->graph(); };
  if (!grid || topology.numbering || !is_box_thrifty(*grid, total_steps(episodes)) ||
      !dense_box::obstacle_in(*grid).empty() || has_vast_section(*grid) || std::ranges::any_of(episodes, lacks_graph)) {
    return std::nullopt;
  }

  // Cells that come one after another along a row, as a window's do, are one box.
  budgeted_vector<any_region> runs("the light cone");
  budgeted_vector<std::size_t> first_of_run("the light cone");
  any_point expected;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const auto cell = cells[index].get<any_point>();
    if (cell != expected) {
      runs.push_back({cell, cell});
      first_of_run.push_back(index);
    }
    runs.back().max = expected = cell;
    ++expected[0];
  }

  std::vector<any_state> found(cells.size());
  for (const std::vector<std::size_t>& cluster : dense_box::clusters(*grid, runs, total_steps(episodes))) {
    answer_ptr known = known_answer(hull(runs, cluster));
    if (!known) {
      known = compute(*grid, start, episodes, hull(runs, cluster));
      constexpr std::size_t most_kept = 8;
      const std::scoped_lock lock(mutex_);
      answers_.insert(answers_.begin(), known);
      answers_.resize(std::min(answers_.size(), most_kept));
    }
    for (const std::size_t run : cluster) {
      std::copy_n(&known->states[index_in(known->box, runs[run].min)], length_along(runs[run], 0),
                  &found[first_of_run[run]]);
    }
  }
  return found;
}

}  // namespace topolife::detail

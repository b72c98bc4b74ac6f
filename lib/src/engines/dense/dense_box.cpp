#include "engines/dense/dense_box.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "layouts/bit_runs.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace topolife::detail {
namespace {

coordinate reach_in(const lattice& grid, std::size_t number, std::int64_t steps) {
  const coordinate reach = grid.stencil().reach(number);
  if (reach != 0 && steps > coordinate_limit / 4 / reach)
    fail<limit_error>("the light cone of ", steps, " generations is too large");
  return reach * steps;
}

/// The pieces that gaps along one axis cut a group into.
std::vector<std::vector<std::size_t>> cut_at_gaps(std::span<const any_region> boxes, std::vector<std::size_t> group,
                                                  std::size_t number, coordinate gap) {
  // Many boxes start at each place, so it is the places that are put in order.
  struct place {
    coordinate reached;
    std::size_t piece = 0;
  };
  std::map<coordinate, place> starts;
  for (const std::size_t index : group) {
    const any_region& box = boxes[index];
    place& start = starts.try_emplace(box.min[number], place{box.max[number]}).first->second;
    start.reached = std::max(start.reached, box.max[number]);
  }
  std::vector<std::vector<std::size_t>> pieces;
  coordinate reached = -coordinate_limit;
  for (auto& [first, start] : starts) {
    if (pieces.empty() || first - gap > reached) pieces.emplace_back();
    reached = std::max(reached, start.reached);
    start.piece = pieces.size() - 1;
  }
  if (pieces.size() == 1) {
    pieces.front() = std::move(group);
    return pieces;
  }
  for (const std::size_t index : group) pieces[starts.at(boxes[index].min[number]).piece].push_back(index);
  return pieces;
}

lattice lattice_of_box(const lattice& grid, const any_region& box) {
  require_memory(volume(box) / 4, "the part of the lattice that is in play");
  std::vector<axis> axes = grid.axes();
  for (std::size_t number = 0; number < axes.size(); ++number) {
    if (axes[number].ends == gluing::unbounded)
      axes[number] = axis::wrapped(length_along(box, number)).from(box.min[number]);
  }
  return {axes, grid.stencil()};
}

bool is_alike_everywhere(const lattice& grid, const decision_graph& graph) {
  return grid.stencil().classes() == 1 && !graph.asks(question::kind::chance) && !graph.asks(question::kind::test);
}

/// The next number that has only four significant bits.
coordinate round_length(coordinate length) {
  return round_up(length,
                  std::max<coordinate>(1, static_cast<coordinate>(std::bit_floor(static_cast<word>(length))) / 8));
}

}  // namespace

obstacle dense_box::obstacle_in(const lattice& grid) {
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    if (grid.axes()[number].length == 0 && (is_flipped(grid, number) || is_shifted(grid, number)))
      return "a gluing moves cells along an unbounded axis";
  }
  return "";
}

lattice dense_box::as_seen_from(const lattice& grid, const any_region& box, std::int64_t steps) {
  const std::vector<axis>& own = grid.axes();
  std::vector axes(own.size(), axis::unbounded());
  const auto is_met = [&](std::size_t number) {
    const coordinate reach = reach_in(grid, number, steps + 1);
    const auto is_moved_by = [number](const axis& other) {
      return other.ends == gluing::folded || (other.flips >> number & 1) != 0 || other.shift[number] != 0;
    };
    return box.min[number] - reach < own[number].origin ||
           box.max[number] + reach >= own[number].origin + own[number].length || std::ranges::any_of(axes, is_moved_by);
  };
  // A seam that is met may move cells along another axis, to a seam of that one.
  for (std::size_t round = 0; round < own.size(); ++round) {
    for (std::size_t number = 0; number < own.size(); ++number) {
      if (own[number].ends != gluing::unbounded && is_met(number)) axes[number] = own[number];
    }
  }
  return {axes, grid.stencil()};
}

any_region dense_box::grown(const lattice& grid, any_region box, std::int64_t steps) {
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const coordinate reach = grid.axes()[number].ends == gluing::unbounded ? reach_in(grid, number, steps) : 0;
    box.min[number] -= reach;
    box.max[number] += reach;
  }
  box = with_whole_axes(grid, box);
  require_in_range(box.min);
  require_in_range(box.max);
  return box;
}

std::vector<std::vector<std::size_t>> dense_box::clusters(const lattice& grid, std::span<const any_region> boxes,
                                                          std::int64_t steps) {
  std::vector<std::vector<std::size_t>> whole;
  std::vector<std::vector<std::size_t>> waiting(boxes.empty() ? 0 : 1, std::vector<std::size_t>(boxes.size()));
  if (!waiting.empty()) std::iota(waiting[0].begin(), waiting[0].end(), 0);
  while (!waiting.empty()) {
    std::vector<std::vector<std::size_t>> pieces{std::move(waiting.back())};
    waiting.pop_back();
    for (std::size_t number = 0; number < grid.dimensions() && pieces.size() == 1; ++number) {
      if (grid.axes()[number].ends != gluing::unbounded) continue;
      pieces = cut_at_gaps(boxes, std::move(pieces[0]), number, 2 * reach_in(grid, number, steps));
    }
    std::ranges::move(pieces, std::back_inserter(pieces.size() == 1 ? whole : waiting));
  }
  return whole;
}

any_region hull(std::span<const any_region> boxes, std::span<const std::size_t> chosen) {
  std::optional<any_region> all;
  for (const std::size_t index : chosen) include(all, boxes[index]);
  return all.value_or(any_region{});
}

dense_box::dense_box(const lattice& grid, const any_region& box, any_state fill, const bound_rule* only_rule)
    : box_(box) {
  constexpr double largest_shared = 1 << 24;  // Past this, compiling takes no time beside running.
  const bool is_shared =
      only_rule != nullptr && volume(box) <= largest_shared && is_alike_everywhere(grid, *only_rule->graph());
  any_region place = box;
  for (std::size_t number = 0; is_shared && number < grid.dimensions(); ++number) {
    if (grid.axes()[number].ends != gluing::unbounded) continue;
    place.min[number] = 0;
    place.max[number] = round_length(length_along(box, number)) - 1;
    box_.max[number] = box.min[number] + place.max[number];
  }
  // A box that is cut all round has another layout, and so is kept apart from one that spans a like torus.
  const auto key =
      std::make_shared<const std::pair<lattice, bool>>(lattice_of_box(grid, place), is_all_unbounded(grid));
  const auto make = [&key] { return std::make_shared<const topology_data>(lattice_topology(key->first)); };
  // A pattern that throbs goes through several sizes, and each has a circuit to compile.
  constexpr std::ptrdiff_t most_sizes = 32;
  topology_ = is_shared ? only_rule->topology()->cache->get<const topology_data>(key, make, most_sizes) : make();
  layout_ = lay_out_box(*topology_, key->second);
  layout_->extend(bits_, std::max(fill + 1, 2));
  for (std::size_t k = 0; k < bits_.size(); ++k) {
    if ((fill >> k & 1) != 0) std::fill_n(bits_[k].data(), layout_->words(), ~word{0});
  }
}

void dense_box::toggle(const any_point& start, std::span<const any_state> states) {
  heed_interruption(states.size());
  layout_->extend(bits_, highest_of(states) + 1);
  layout_->toggle(bits_, index_in(box(), start), states);
}

void dense_box::toggle_bits(const any_point& start, std::size_t plane, word cells) {
  heed_interruption();
  layout_->extend(bits_, (1 << plane) + 1);
  layout_->toggle_bits(bits_[plane].data(), index_in(box(), start), cells);
}

void dense_box::take_bit_rows(any_state background, const bit_row_visitor& visit) && {
  const any_point shift = box_.min - layout_->extent().min;
  for (std::size_t k = 0; k < bits_.size(); ++k) {
    word* const bits = bits_[k].data();
    if ((background >> k & 1) != 0) std::transform(bits, bits + layout_->words(), bits, std::bit_not{});
    read_set_runs(*topology_, bits, [&](const any_point& start, word cells) { visit(start + shift, k, cells); });
  }
}

void dense_box::read(const any_point& start, std::span<any_state> states) const {
  heed_interruption(states.size());
  layout_->read(bits_, index_in(box(), start), states);
}

void dense_box::for_each_row(const std::function<void(const any_point&, std::span<any_state>)>& visit) const {
  std::vector<any_state> row(static_cast<std::size_t>(length_along(box(), 0)));
  detail::for_each_row(box(), [&](const any_point& start) {
    read(start, row);
    visit(start, row);
  });
}

bool dense_box::advance(const bound_rule& rule, interval run, unsigned threads) {
  const graph_ptr& graph = rule.graph();
  const auto kernel = topology_->cache->get<const stepper>(graph, [&] { return make_grid_stepper(topology_, graph); });
  layout_->extend(bits_, rule.states());
  while (bits_.size() > planes_for(rule.states())) bits_.pop_back();
  for (plane& one : bits_) layout_->seal(one.data());
  planes start;
  planes next;
  for (std::int64_t done = 0; done < run.steps; ++done) {
    heed_interruption(layout_->words());
    layout_->extend(next, rule.states());
    kernel->step(bits_, next, {run.first + done, rule.data().seed}, threads);
    std::swap(bits_, next);
    if (done == 0) std::swap(start, next);
    for (plane& one : bits_) layout_->seal(one.data());
  }
  return !layout_->find_difference(start, bits_);
}

}  // namespace topolife::detail

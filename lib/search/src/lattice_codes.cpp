// A plane of cells is spelt as in an apgcode: strips of five rows, a character for each column. In more dimensions, a Z
// starts the next plane, a Y the next solid, and so on. With more states, each binary digit is spelt in turn, after an
// underscore.
#include "lattice_codes.hpp"

#include "digest.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace topolife::detail {
namespace {

constexpr std::string_view code_digits = "0123456789abcdefghijklmnopqrstuvwxyz";

void spell_blanks(coordinate count, std::string& text) {
  constexpr coordinate longest_run = 39;
  for (; count > longest_run; count -= longest_run) text += "yz";
  if (count >= 4) (text += 'y') += code_digits[static_cast<std::size_t>(count - 4)];
  if (count > 0 && count < 4) text += "0wx"[count - 1];
}

std::string spell_digit(const cell_list& cells, const any_point& corner, unsigned digit) {
  constexpr coordinate strip_rows = 5;
  // Each column of a strip, under its place from the last axis to the first.
  std::map<std::vector<coordinate>, std::size_t> columns;
  for (const auto& [cell, state] : cells) {
    if ((state >> digit & 1) == 0) continue;
    const any_point p = any_point(cell.coordinates()) - corner;
    std::vector<coordinate> place(p.begin(), p.end());
    place.resize(std::max<std::size_t>(place.size(), 2));
    const coordinate row = std::exchange(place[1], place[1] / strip_rows) % strip_rows;
    columns[{place.rbegin(), place.rend()}] |= std::size_t{1} << row;
  }
  std::string text;
  std::vector<coordinate> reached(std::max<std::size_t>(corner.size(), 2));
  for (const auto& [place, bits] : columns) {
    for (std::size_t k = 0; k + 1 < place.size(); ++k) {
      if (place[k] == reached[k]) continue;
      const std::size_t axis = place.size() - 1 - k;
      text.append(static_cast<std::size_t>(place[k] - reached[k]), axis == 1 ? 'z' : static_cast<char>('Z' + 2 - axis));
      std::fill(reached.begin() + static_cast<std::ptrdiff_t>(k) + 1, reached.end(), 0);
    }
    spell_blanks(place.back() - reached.back(), text);
    text += code_digits[bits];
    reached = place;
    ++reached.back();
  }
  return text.empty() ? "0" : text;
}

bool is_better(const std::string& one, const std::string& other) {
  return std::pair(one.size(), one) < std::pair(other.size(), other);
}

/// The ways to swap and reverse axes that leave the longest first. An axis along which the cells are flat is left
/// alone.
void for_each_signed_order(const any_point& lengths, const std::function<void(const point_map&)>& visit) {
  std::vector<std::size_t> order(lengths.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_longer = [&lengths](std::size_t a, std::size_t b) { return lengths[a] > lengths[b]; };
  std::ranges::stable_sort(order, is_longer);
  const auto spanned =
      static_cast<std::size_t>(std::ranges::count_if(lengths, [](coordinate length) { return length > 0; }));
  const std::span<std::size_t> moved = std::span(order).first(spanned);
  std::ranges::sort(moved);
  do {
    for (unsigned flips = 0; std::ranges::is_sorted(moved, is_longer) && flips < 1U << spanned; ++flips) {
      visit([order, flips](const any_point& p) {
        any_point image = p;
        for (std::size_t axis = 0; axis < p.size(); ++axis)
          image[axis] = (flips >> axis & 1) != 0 ? -p[order[axis]] : p[order[axis]];
        return image;
      });
    }
  } while (std::ranges::next_permutation(moved).found);
}

}  // namespace

void lattice_namer::for_each_orientation(const cell_list& cells, const std::function<void(const point_map&)>& visit) {
  const stencil& shape = home_.topology().lattice()->stencil();
  if (period_.size() != 2) {
    const any_region box = box_of_list(cells);
    if (!shape.measure() || !only_counts(home_.rule())) visit(std::identity{});
    return for_each_signed_order(box.max - box.min, visit);
  }
  if (in_plane_.empty()) {
    const any_point own = period_of(shape, 2);
    for (const point_map& map : plane_symmetries(shape)) {
      for_each_point(box_of_size(period_), [&](const any_point& by) {
        if (within_period(by, own) == any_point{0, 0})
          in_plane_.emplace_back([map, by](const any_point& p) { return map(p) + by; });
      });
    }
  }
  std::ranges::for_each(in_plane_, visit);
}

/// A rule need not have its lattice's symmetries. What matters is whether it has this one, for this object.
bool lattice_namer::behaves_alike(const orbit& path, const point_map& map) const {
  if (only_counts(home_.rule()) && (period_.size() == 2 || home_.topology().lattice()->stencil().measure()))
    return true;
  cell_list cells = mapped_list(path.phases.front(), map);
  std::int64_t generation = path.generation;
  return std::ranges::all_of(std::span(path.phases).subspan(1), [&](const cell_list& phase) {
    cells = home_.next(cells, generation++);
    return cells == mapped_list(phase, map);
  });
}

std::int64_t lattice_namer::slides_in(const orbit& ship) {
  if (period_.size() != 2 || period_ == any_point{1, 1} || ship.period % (2 * home_.rule_period()) != 0) return 1;
  const cell_list& half_way = ship.phases[static_cast<std::size_t>(ship.period / 2)];
  std::int64_t slides = 1;
  for_each_orientation(half_way, [&](const point_map& map) {
    const auto keeps = [&map](const any_point& step) { return map(step) - map({0, 0}) == step; };
    if (!keeps({period_[0], 0}) || !keeps({0, period_[1]})) return;
    const std::optional<any_point> rest = shift_from(mapped_list(ship.phases.front(), map), half_way);
    if (rest && within_period(*rest, period_) == any_point{0, 0} && behaves_alike(ship, map)) slides = 2;
  });
  return slides;
}

std::string lattice_namer::spelling_of(const cell_list& cells) const {
  const any_point lowest = box_of_list(cells).min;
  const any_point corner = lowest - within_period(lowest, period_);
  std::string text = spell_digit(cells, corner, 0);
  for (unsigned digit = 1; std::ranges::max(cells, {}, &placed_state::state).state >> digit != 0; ++digit)
    text += '_' + spell_digit(cells, corner, digit);
  return text;
}

std::string lattice_namer::code_of(const orbit& path) {
  std::string best;
  for (std::int64_t time = 0; time < path.period; ++time) {
    if ((path.generation + time) % home_.rule_period() != 0) continue;
    const cell_list& phase = path.phases[static_cast<std::size_t>(time)];
    for_each_orientation(phase, [&](const point_map& map) {
      std::string spelling = spelling_of(mapped_list(phase, map));
      if ((best.empty() || is_better(spelling, best)) && behaves_alike(path, map)) best = std::move(spelling);
    });
  }
  // Catagolue gives all objects that are so large one name, which is here followed by what tells them apart.
  constexpr std::size_t longest_code = 1280;
  const std::string prefix = prefix_of(path);
  return best.size() <= longest_code ? prefix + '_' + best : "ov_" + prefix.substr(1) + '_' + short_digest(best);
}

}  // namespace topolife::detail

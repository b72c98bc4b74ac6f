#include "sampling.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "nesting.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// The means of a world's numbers, a block at a time.
class block_means {
 public:
  block_means(const number_world& w, const block_grid& grid, number_span& found)
      : world_(w), grid_(grid), blocks_(grid.blocks()), found_(found), sums_("the picture's cells", grid.size()) {}

  std::vector<double> take() && {
    constexpr double most_cells = 0x1p34;
    constexpr double cost_of_listing = 8;  // That of a live cell, against one in a row.
    const double cells = volume(grid_.window);
    const double listed =
        is_listable(world_.data) ? cost_of_listing * static_cast<double>(population_of(world_.data)) : cells;
    if (std::min(cells, listed) > most_cells)
      fail<limit_error>("a picture of numbers reads at most 2^34 cells; give a window onto part of the world");
    listed < cells ? add_live_cells() : add_box(grid_.window);

    std::vector<double> means;
    for_each_point(blocks_, [&](const any_point& block) {
      const auto [sum, counted] = sums_[means.size()];
      const double all = cells_in(block);
      if (counted < all) found_.include(background_);
      means.push_back(static_cast<double>(counted < all ? (sum + ((all - counted) * background_)) / all : sum / all));
    });
    return means;
  }

 private:
  struct block_sum {
    long double sum = 0;  // So that doubles cannot overflow it.
    double cells = 0;
  };

  double cells_in(const any_point& block) const {
    double cells = 1;
    for (std::size_t axis = 0; axis < block.size(); ++axis)
      cells *= static_cast<double>(std::min(grid_.side, length_along(grid_.window, axis) - (block[axis] * grid_.side)));
    return cells;
  }

  block_sum& sum_at(any_point cell) {
    for (std::size_t axis = 0; axis < cell.size(); ++axis)
      cell[axis] = (cell[axis] - grid_.window.min[axis]) / grid_.side;
    return sums_[index_in(blocks_, cell)];
  }

  void add(block_sum& block, double number) {
    block.sum += number;
    ++block.cells;
    found_.include(number);
  }

  void add_live_cells() {
    background_ = real_background(world_);
    for_each_live(world_.data, [&](const any_cell& cell, any_state /*footprint*/) {
      if (is_inside(grid_.window, cell.coordinates()))
        add(sum_at(any_point(cell.coordinates())), reals_at(world_, {&cell, 1}).front());
    });
  }

  /// A large box is halved, so that its numbers are never all held at once.
  void add_box(const any_region& box) {
    constexpr double most_at_once = 1 << 22;
    heed_interruption();
    if (volume(box) > most_at_once) {
      std::size_t axis = box.min.size() - 1;
      while (length_along(box, axis) == 1) --axis;
      any_region first = box;
      any_region second = box;
      second.min[axis] += length_along(box, axis) / 2;
      first.max[axis] = second.min[axis] - 1;
      add_box(first);
      return add_box(second);
    }
    const std::vector<double> numbers = reals_in(world_, box);
    auto number = numbers.begin();
    for_each_row(box, [&](const any_point& start) {
      block_sum* block = &sum_at(start);
      coordinate within = (start[0] - grid_.window.min[0]) % grid_.side;
      for (coordinate x = start[0]; x <= box.max[0]; ++x) {
        add(*block, *number++);
        if (++within < grid_.side) continue;
        within = 0;
        ++block;
      }
    });
  }

  const number_world& world_;
  const block_grid& grid_;
  any_region blocks_;
  number_span& found_;
  budgeted_vector<block_sum> sums_;
  double background_ = 0;
};

}  // namespace

any_region block_grid::blocks() const { return box_of_size(blocks_across(window, side)); }
std::size_t block_grid::size() const { return static_cast<std::size_t>(volume(blocks())); }

std::vector<colour> colours_at(const any_world& w, const sampling& places, const inks& ink) {
  const world_data& data = access::data(w);
  const auto* const grid = std::get_if<block_grid>(&places);
  std::vector<colour> colours;
  if (grid != nullptr && grid->side > 1) {
    for (const double share : densities_in(data, grid->window, any_point::filled(grid->window.min.size(), grid->side)))
      colours.push_back(ink.of_density(share));
  } else {
    const std::vector<any_state> states =
        grid != nullptr ? states_in(data, grid->window) : states_at(data, std::get<std::vector<any_cell>>(places));
    for (const any_state state : states) colours.push_back(ink.of_state(state));
  }
  colours.push_back(ink.of_lines());
  return colours;
}

std::vector<double> numbers_at(const number_world& w, const sampling& places, number_span& found) {
  if (const auto* const grid = std::get_if<block_grid>(&places)) return block_means(w, *grid, found).take();
  std::vector<double> numbers = reals_at(w, std::get<std::vector<any_cell>>(places));
  for (const double number : numbers) found.include(number);
  return numbers;
}

std::vector<double> regrouped(std::span<const double> numbers, const block_grid& small, const block_grid& large,
                              double beyond) {
  const any_region blocks = large.blocks();
  std::vector<std::pair<double, int>> sums(large.size());
  auto number = numbers.begin();
  for_each_point(small.blocks(), [&](any_point place) {
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      const coordinate middle = small.window.min[axis] + (place[axis] * small.side) + (small.side / 2);
      place[axis] = (std::min(middle, small.window.max[axis]) - large.window.min[axis]) / large.side;
    }
    auto& [total, count] = sums[index_in(blocks, place)];
    total += *number++;
    ++count;
  });
  std::vector<double> means(sums.size());
  std::ranges::transform(sums, means.begin(),
                         [beyond](auto sum) { return sum.second == 0 ? beyond : sum.first / sum.second; });
  return means;
}

}  // namespace topolife::detail

#include "layouts/folded_layout.hpp"

#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

std::vector<folded_axis> with_strides(const folding& plan) {
  require_memory(plan.words * sizeof(word), "the grid");
  std::vector<folded_axis> axes = plan.axes;
  coordinate stride = 1;
  coordinate spacing = 1;
  for (folded_axis& along : axes) {
    along.stride = std::exchange(stride, stride * along.pitch);
    along.spacing = std::exchange(spacing, spacing * along.panels);
  }
  return axes;
}

}  // namespace

folded_layout::folded_layout(const lattice& grid, const folding& plan)
    : grid_layout(grid),
      axes_(with_strides(plan)),
      words_(round_up(static_cast<std::size_t>(axes_.back().stride * axes_.back().pitch), vector_words)),
      halo_(grid, axes_) {
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    const folded_axis& along = axes_[axis];
    margin_ += static_cast<std::size_t>(2 * along.halo * along.stride);
    lanes_of_last_panel_.push_back(lanes_of_panel(axes_, axis, along.panels - 1));
  }
}

placement folded_layout::locate(std::size_t slot) const {
  std::array<coordinate, max_dimensions> place;
  auto rest = static_cast<coordinate>(slot);
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    place[axis] = rest % axes_[axis].length;
    rest /= axes_[axis].length;
  }
  const folded_axis& x = axes_[0];
  const coordinate in_this_panel = x.end_of(x.home(place[0])) - place[0];
  return {home_bit(axes_, place), word_bits, static_cast<std::size_t>(in_this_panel)};
}

std::array<std::size_t, word_bits> folded_layout::slots_of_lanes() const {
  std::array<std::size_t, word_bits> slots{};
  coordinate cells_a_step = 1;
  for (const folded_axis& along : axes_) {
    for (coordinate lane = 0; std::size_t& slot : slots) {
      slot += static_cast<std::size_t>(lane++ / along.spacing % along.panels * along.panel * cells_a_step);
    }
    cells_a_step *= along.length;
  }
  return slots;
}

void folded_layout::for_each_stretch(const std::function<void(const stretch&)>& visit) const {
  for_each_row_of_panels([&visit](const stretch& cells, std::size_t /*slot*/) { visit(cells); });
}

void folded_layout::for_each_row_of_panels(const std::function<void(const stretch&, std::size_t)>& visit) const {
  any_region panel{any_point::filled(axes_.size()), any_point::filled(axes_.size())};
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) panel.max[axis] = axes_[axis].panel - 1;

  const auto full = static_cast<std::size_t>(axes_[0].last_panel());
  const auto spare = static_cast<std::size_t>(axes_[0].panel) - full;
  const word lanes_in_use = lowest_bits(static_cast<std::size_t>(axes_.back().spacing * axes_.back().panels));
  for_each_row(panel, [&](const any_point& start) {
    word lanes = lanes_in_use;
    std::size_t first = 0;
    std::size_t slot = 0;
    for (std::size_t axis = axes_.size(); axis-- > 0;) {
      slot = (slot * static_cast<std::size_t>(axes_[axis].length)) + static_cast<std::size_t>(start[axis]);
      if (start[axis] >= axes_[axis].last_panel()) lanes &= ~lanes_of_last_panel_[axis];
      first += static_cast<std::size_t>((start[axis] + axes_[axis].halo) * axes_[axis].stride);
    }
    visit({first, full, lanes}, slot);
    if (spare != 0) visit({first + full, spare, lanes & ~lanes_of_last_panel_[0]}, slot + full);
  });
}

}  // namespace topolife::detail

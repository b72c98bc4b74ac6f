#pragma once

#include <topolife/detail/numbering.hpp>
#include <topolife/topology.hpp>

#include <array>
#include <limits>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

// Cells made of integers are numbered by their place in their bounding box, with no table. This is a template so that
// the user's function is inlined into the one pass that looks at every link.
namespace topolife::detail {

template <class T>
concept small_integer = std::integral<T> && !std::same_as<T, bool>;

template <class T>
concept integer_tuple = tuple_like<T> && !std_hashable<T> && []<std::size_t... I>(std::index_sequence<I...>) {
  return sizeof...(I) > 0 && (small_integer<std::tuple_element_t<I, T>> && ...);
}(std::make_index_sequence<std::tuple_size_v<T>>{});

template <class T>
concept made_of_integers = small_integer<T> || fixed_dimensions<T> != 0 || integer_tuple<T>;

/// Unsigned, so that the distance between any two is defined.
template <made_of_integers Cell>
constexpr auto integers_of(const Cell& cell) {
  if constexpr (small_integer<Cell>) {
    return std::array{static_cast<std::uint64_t>(cell)};
  } else if constexpr (lattice_point<Cell>) {
    std::array<std::uint64_t, Cell::size()> integers{};
    for (std::size_t axis = 0; axis < Cell::size(); ++axis) integers[axis] = static_cast<std::uint64_t>(cell[axis]);
    return integers;
  } else {
    return std::apply([](auto... parts) { return std::array{static_cast<std::uint64_t>(parts)...}; }, cell);
  }
}

template <made_of_integers Cell>
class box_numbering final : public numbering {
  using integers = decltype(integers_of(Cell{}));
  static constexpr std::size_t axes = std::tuple_size_v<integers>;

  /// A copy of this lives in registers during the pass.
  struct bounding_box {
    integers first{};
    integers lengths{};

    /// Sets `outside` for a cell that is not in the box.
    std::size_t slot(const Cell& cell, bool& outside) const {
      const integers place = integers_of(cell);
      std::size_t index = 0;
      for (std::size_t axis = axes; axis-- > 0;) {
        const std::uint64_t along = place[axis] - first[axis];
        outside |= along >= lengths[axis];
        index = (index * lengths[axis]) + along;
      }
      return index;
    }
  };

 public:
  /// Null if the cells are too scattered for a box to pay.
  template <std::ranges::forward_range Cells, topology Neighbours>
  static std::shared_ptr<const numbering> make(Cells& cells, const Neighbours& neighbours_of) {
    std::array<coordinate, axes> least{};
    std::array<coordinate, axes> greatest{};
    least.fill(std::numeric_limits<coordinate>::max());
    greatest.fill(std::numeric_limits<coordinate>::min());
    std::size_t count = 0;
    for (auto&& cell : cells) {
      const integers place = integers_of<Cell>(cell);
      for (std::size_t axis = 0; axis < axes; ++axis) {
        least[axis] = std::min(least[axis], static_cast<coordinate>(place[axis]));
        greatest[axis] = std::max(greatest[axis], static_cast<coordinate>(place[axis]));
      }
      if (++count % (std::size_t{1} << 24) == 0) link_table::require_room(static_cast<double>(count));
    }

    bounding_box bounds;
    double volume = 1;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      bounds.first[axis] = static_cast<std::uint64_t>(least[axis]);
      const std::uint64_t span = static_cast<std::uint64_t>(greatest[axis]) - bounds.first[axis];
      bounds.lengths[axis] = span + 1;
      volume *= static_cast<double>(span) + 1;
    }
    constexpr double most_slots_a_cell = 8;
    if (count == 0 || volume > most_slots_a_cell * static_cast<double>(count)) return nullptr;

    auto result = std::make_shared<box_numbering>(bounds, volume);
    result->link(cells, neighbours_of);
    return result;
  }

  box_numbering(const bounding_box& bounds, double volume) : bounds_(bounds), links_(volume) {}

  std::size_t cells() const override { return cells_; }
  std::size_t slots() const override { return links_.slots(); }
  const link_table* links() const override { return &links_; }

  std::optional<std::size_t> slot_of(const any_cell& cell) const override {
    bool outside = false;
    const std::size_t slot = bounds_.slot(cell.get<Cell>(), outside);
    if (outside || links_.kind_of(slot) == link_table::vacant) return std::nullopt;
    return slot;
  }

  any_cell cell_at(std::size_t slot) const override {
    integers place = bounds_.first;
    for (std::size_t axis = 0; axis < axes; ++axis) {
      place[axis] += slot % bounds_.lengths[axis];
      slot /= bounds_.lengths[axis];
    }
    if constexpr (small_integer<Cell>) {
      return any_cell(static_cast<Cell>(place[0]));
    } else {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return any_cell(Cell{static_cast<std::tuple_element_t<I, Cell>>(place[I])...});
      }(std::make_index_sequence<axes>{});
    }
  }

 private:
  template <std::ranges::forward_range Cells, topology Neighbours>
  void link(Cells& cells, const Neighbours& neighbours_of) {
    const bounding_box bounds = bounds_;
    bool never_outside = false;
    std::size_t misplaced = 0;
    std::size_t listed_so_far = 0;
    for (auto&& cell : cells) misplaced |= bounds.slot(cell, never_outside) ^ listed_so_far++;
    cells_ = listed_so_far;

    // Cells that come in the order of their slots, and fill them, need no marking.
    std::vector<std::uint8_t> present(misplaced == 0 && cells_ == slots() ? 0 : slots());
    if (!present.empty()) {
      for (auto&& cell : cells) present[bounds.slot(cell, never_outside)] = 1;
      cells_ = static_cast<std::size_t>(std::count(present.begin(), present.end(), 1));
    }
    const bool is_full = cells_ == slots();

    std::vector<link_table::step> steps;
    bool has_steps = false;
    for (auto&& listed : cells) {
      const Cell& cell = listed;
      const std::size_t from = bounds.slot(cell, never_outside);
      const auto step_to = [&](const Cell& neighbour, bool& is_missing) {
        const std::size_t to = bounds.slot(neighbour, is_missing);
        if (!is_full) is_missing = is_missing || present[to] == 0;
        return static_cast<link_table::step>(to - from);
      };
      auto&& around = neighbours_of(cell);

      // Nearly every cell is of the same kind as the one before, which takes no branches and no stores to confirm.
      if constexpr (std::ranges::sized_range<decltype(around)> && std::ranges::forward_range<decltype(around)>) {
        if (has_steps && std::ranges::size(around) == steps.size()) {
          bool is_any_missing = false;
          link_table::step differences = 0;
          const link_table::step* before = steps.data();
          for (auto&& neighbour : around) differences |= step_to(neighbour, is_any_missing) ^ *before++;
          if (differences == 0 && !is_any_missing) {
            links_.repeat(from);
            continue;
          }
        }
      }
      steps.clear();
      for (auto&& neighbour : around) {
        bool is_missing = false;
        if (const link_table::step step = step_to(neighbour, is_missing); !is_missing) steps.push_back(step);
      }
      links_.record(from, steps);
      has_steps = true;
    }
    links_.finish();
  }

  bounding_box bounds_;
  link_table links_;
  std::size_t cells_ = 0;
};

}  // namespace topolife::detail

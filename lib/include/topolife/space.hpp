#pragma once

#include <topolife/detail/access.hpp>
#include <topolife/detail/shared_list.hpp>
#include <topolife/detail/topology_data.hpp>
#include <topolife/topology.hpp>

#include <range/v3/view/facade.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace topolife {

template <regular_cell Cell>
class space;

/// The links of a finite topology as two arrays: the compressed sparse rows of its adjacency matrix.
struct flat_links {
  /// One for each cell and one more. Cell n's neighbours are from `starts[n]` to just before `starts[n + 1]`.
  std::vector<std::size_t> starts;
  std::vector<std::uint32_t> neighbours;
  /// One for each of `neighbours`; none if the topology has no weights.
  std::vector<double> weights{};

  /// The neighbours of one cell, in the topology's order.
  std::span<const std::uint32_t> operator[](std::size_t cell) const {
    return std::span(neighbours).subspan(starts[cell], starts[cell + 1] - starts[cell]);
  }
};

namespace detail {

std::size_t number_of(const topology_data& topology, const any_cell& cell);
flat_links flat_links_of(const topology_data& topology);
std::vector<double> weights_or_ones(const topology_data& topology, const any_cell& cell);

template <regular_cell Cell>
inline constexpr bool is_space<space<Cell>> = true;

/// Every cell of `From` is a `To`, as far as the compiler can tell.
template <class From, class To>
concept widens_to =
    std::same_as<From, To> || std::same_as<To, any_cell> || (std::same_as<To, any_point> && lattice_point<From>);

template <regular_cell Cell>
void require_cell_type(const topology_data& data) {
  if constexpr (std::same_as<Cell, any_point>) {
    data.require_cell_type(nullptr);
  } else if constexpr (!std::same_as<Cell, any_cell>) {
    data.require_cell_type(&type_of<Cell>());
  }
}

template <regular_cell Cell>
shared_list<Cell> typed_cells(std::span<const any_cell> erased) {
  std::vector<Cell> cells;
  cells.reserve(erased.size());
  for (const any_cell& cell : erased) cells.push_back(cell.get<Cell>());
  return shared_list<Cell>(std::move(cells));
}

/// The cells of a finite topology, made as they are asked for.
template <regular_cell Cell>
class cells_view : public ranges::view_facade<cells_view<Cell>, ranges::finite> {
 public:
  cells_view() = default;
  explicit cells_view(std::shared_ptr<const numbering> numbers) : numbers_(std::move(numbers)) {}

  std::size_t size() const { return numbers_->cells(); }
  const numbering* numbers() const { return numbers_.get(); }

 private:
  friend ranges::range_access;

  struct cursor {
    const numbering* numbers = nullptr;
    std::size_t slot = 0;

    Cell read() const { return numbers->cell_at(slot).template get<Cell>(); }
    bool equal(const cursor& other) const { return slot == other.slot; }
    void next() {
      ++slot;
      while (slot < numbers->slots() && numbers->is_vacant(slot)) ++slot;
    }
  };

  cursor begin_cursor() const {
    cursor first{numbers_.get(), static_cast<std::size_t>(-1)};
    first.next();
    return first;
  }
  cursor end_cursor() const { return {numbers_.get(), numbers_->slots()}; }

  std::shared_ptr<const numbering> numbers_;
};

}  // namespace detail

/// Any topology with cells of one type, as a cheap value. It keeps what the engines learn about it, so worlds that
/// share a `space` share that work.
template <regular_cell Cell>
class space {
 public:
  /// A topology that lists its cells has each of them visited once, here.
  template <class Topology>
    requires(!detail::is_space<Topology> && topology<Topology> && detail::widens_to<cell_of<Topology>, Cell>)
  space(Topology neighbours_of)
      : data_(std::make_shared<const detail::topology_data>(detail::erase_topology(std::move(neighbours_of)))) {}

  explicit space(const topolife::lattice& description)
    requires lattice_point<Cell> || std::same_as<Cell, any_cell>
      : data_(std::make_shared<const detail::topology_data>(detail::lattice_topology(description))) {
    detail::require_cell_type<Cell>(*data_);
  }

  /// Forgets the type of cell or, explicitly and checked at run time, recovers it.
  template <regular_cell Other>
    requires detail::widens_to<Other, Cell> || detail::widens_to<Cell, Other>
  explicit(!detail::widens_to<Other, Cell>) space(const space<Other>& other) : data_(detail::access::data(other)) {
    detail::require_cell_type<Cell>(*data_);
  }

  /// The neighbours of a cell.
  detail::shared_list<Cell> operator()(const Cell& cell) const { return related(data_->neighbours, cell); }

  /// Whether a link may have a weight other than 1.
  bool has_weights() const { return data_->has_weights(); }

  /// The weight of the link to each of a cell's neighbours, in their order.
  detail::shared_list<double> weights(const Cell& cell) const {
    return detail::shared_list(detail::weights_or_ones(*data_, any_cell(cell)));
  }

  bool contains(const Cell& cell) const { return data_->contains(any_cell(cell)); }
  bool is_finite() const { return data_->numbering != nullptr; }

  /// All the cells, as a lazy sized range; on a lattice, in reading order. Throws if there is no end to them.
  detail::cells_view<Cell> cells() const {
    data_->require_finite("listing the cells");
    return detail::cells_view<Cell>(data_->numbering);
  }

  bool knows_readers() const { return static_cast<bool>(data_->readers); }

  /// The cells that have `cell` as a neighbour. Unless `knows_readers()`, links are taken to be mutual.
  detail::shared_list<Cell> readers(const Cell& cell) const { return related(data_->presumed_readers(), cell); }

  /// The place of a cell in `cells()`. Throws if there is no end to the cells, or this is not one.
  std::size_t number_of(const Cell& cell) const { return detail::number_of(*data_, any_cell(cell)); }

  /// Every cell's neighbours by those numbers. Each call makes the arrays afresh.
  flat_links links() const { return detail::flat_links_of(*data_); }

  /// The description, if this is a lattice.
  const std::optional<topolife::lattice>& lattice() const { return data_->lattice; }

  polygon outline(const Cell& cell) const {
    data_->require(any_cell(cell));
    return data_->outline ? data_->outline(any_cell(cell)) : polygon{};
  }

  /// A cell to start from, if one is known.
  std::optional<Cell> origin() const {
    if (!data_->origin) return std::nullopt;
    return data_->origin->template get<Cell>();
  }

  /// The name that the topology gave itself, or an empty string.
  const std::string& name() const { return data_->name; }

 private:
  friend detail::access;
  space(detail::access::from_data /*tag*/, detail::topology_ptr data) : data_(std::move(data)) {}

  detail::shared_list<Cell> related(const detail::cell_relation& relation, const Cell& cell) const {
    data_->require(any_cell(cell));
    std::vector<any_cell> others;
    relation(any_cell(cell), others);
    return detail::typed_cells<Cell>(others);
  }

  detail::topology_ptr data_;
};

template <topology Topology>
space(Topology) -> space<cell_of<Topology>>;

using any_space = space<any_cell>;

/// The topology with just these cells: other neighbours are dropped. Calls `neighbours_of` once on each cell.
template <topology Topology, detail::range_of<cell_of<Topology>> Cells = std::initializer_list<cell_of<Topology>>>
space<cell_of<Topology>> finite(Cells&& cells, Topology neighbours_of) {
  const auto source = std::make_shared<const Topology>(std::move(neighbours_of));
  detail::topology_data data = detail::erase_function(source);
  data.name.clear();
  detail::make_finite(data, cells, *source);
  return detail::access::face<space<cell_of<Topology>>>(std::make_shared<const detail::topology_data>(std::move(data)));
}

}  // namespace topolife

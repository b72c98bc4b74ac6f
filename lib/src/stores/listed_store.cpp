#include "stores/listed_store.hpp"

#include <algorithm>
#include <numeric>

namespace topolife::detail {

cell_listing listing_of(const store& cells) {
  cell_listing listing{.background = cells.background()};
  const auto* listed = cells.held_as<listed_store>();
  const cell_visitor add = std::bind_front(&cell_listing::set, &listing);
  listed != nullptr ? listed->listing().cells.for_each(add) : cells.for_each(add);  // The first does not sort them.
  return listing;
}

budgeted_vector<std::uint32_t> order_of_cells(const topology_data& topology, std::span<const any_cell> cells) {
  budgeted_vector<std::uint32_t> order("the list of live cells", cells.size());
  std::iota(order.begin(), order.end(), 0);
  if (const auto& numbers = topology.numbering) {
    std::ranges::sort(order, {}, [&](std::uint32_t which) { return numbers->slot_of(cells[which]); });
  } else {
    std::ranges::sort(order, cell_access::less, [&](std::uint32_t which) -> const any_cell& { return cells[which]; });
  }
  return order;
}

void listed_store::for_each(const cell_visitor& visit) const {
  const std::span<const any_cell> cells = listing_.cells.cells();
  for (const std::uint32_t which : order_of_cells(*topology(), cells))
    visit(cells[which], listing_.cells.values()[which]);
}

std::optional<any_state> listed_store::state_beyond(int states) const {
  if (listing_.background >= states) return listing_.background;
  const any_state highest = highest_of(listing_.cells.values());
  return highest >= states ? std::optional(highest) : std::nullopt;
}

bool listed_store::equals(const store& other) const {
  const auto* listed = other.held_as<listed_store>();
  if (listed == nullptr) return store::equals(other);
  const auto is_alike = [&](const any_cell& cell, any_state state) { return listed->at(cell) == state; };
  return background() == other.background() && population() == other.population() &&
         std::ranges::equal(listing_.cells.cells(), listing_.cells.values(), is_alike);
}

store_ptr listed_store::with(std::span<const placed_state> changes) const {
  cell_listing changed = listing_of(*this);
  for (const auto& [cell, state] : changes) changed.set(cell, state);
  return std::make_shared<const listed_store>(topology(), std::move(changed));
}

}  // namespace topolife::detail

#include "stores/listed_store.hpp"

#include <algorithm>

namespace topolife::detail {

cell_listing listing_of(const store& cells) {
  cell_listing listing{.background = cells.background()};
  if (const auto* listed = dynamic_cast<const listed_store*>(&cells)) {
    for (const auto& [cell, state] : listed->listing().cells) listing.set(cell, state);
    return listing;
  }
  cells.for_each([&listing](const any_cell& cell, any_state state) { listing.set(cell, state); });
  return listing;
}

void listed_store::for_each(const cell_visitor& visit) const {
  std::vector<const std::pair<const any_cell, any_state>*> entries;
  entries.reserve(listing_.cells.size());
  for (const auto& entry : listing_.cells) entries.push_back(&entry);
  if (const auto& numbers = topology()->numbering) {
    std::ranges::sort(entries, {}, [&numbers](const auto* entry) { return numbers->slot_of(entry->first); });
  } else {
    std::ranges::sort(entries, cell_access::less, [](const auto* entry) -> const any_cell& { return entry->first; });
  }
  for (const auto* entry : entries) visit(entry->first, entry->second);
}

std::optional<any_state> listed_store::state_beyond(int states) const {
  if (listing_.background >= states) return listing_.background;
  for (const auto& [cell, state] : listing_.cells) {
    if (state >= states) return state;
  }
  return std::nullopt;
}

bool listed_store::equals(const store& other) const {
  const auto* listed = dynamic_cast<const listed_store*>(&other);
  if (listed == nullptr) return store::equals(other);
  return background() == other.background() && listing_.cells == listed->listing_.cells;
}

store_ptr listed_store::with(const std::vector<placed_state>& changes) const {
  cell_listing changed = listing_of(*this);
  for (const auto& [cell, state] : changes) changed.set(cell, state);
  return std::make_shared<const listed_store>(topology(), std::move(changed));
}

store_ptr listed_store::flattened() const {
  cell_listing flat{.background = std::min<any_state>(listing_.background, 1)};
  for (const auto& [cell, state] : listing_.cells) flat.set(cell, std::min<any_state>(state, 1));
  return std::make_shared<const listed_store>(topology(), std::move(flat));
}

}  // namespace topolife::detail

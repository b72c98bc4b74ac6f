#pragma once

#include <topolife/cell.hpp>
#include <topolife/detail/cell_index.hpp>
#include <topolife/detail/link_table.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace topolife::detail {

/// Gives each cell of a finite topology a slot, from 0. Slots may be left vacant to keep a grid with holes regular.
class numbering {
 public:
  virtual ~numbering() = default;

  virtual std::size_t cells() const = 0;
  virtual std::size_t slots() const = 0;
  virtual std::optional<std::size_t> slot_of(const any_cell& cell) const = 0;
  virtual any_cell cell_at(std::size_t slot) const = 0;

  /// Null for a lattice, whose links follow from its description.
  virtual const link_table* links() const = 0;

  bool is_vacant(std::size_t slot) const { return cells() != slots() && links()->kind_of(slot) == link_table::vacant; }
};

/// Replaces the contents of its second argument with cells related to the first.
using cell_relation = std::function<void(const any_cell&, std::vector<any_cell>&)>;

/// Gives each cell the slot that is its number in the index, and asks for its neighbours once.
std::shared_ptr<const numbering> number_in_order(cell_index cells, const cell_relation& neighbours);

/// The same, where the links between those numbers are known already.
std::shared_ptr<const numbering> number_in_order(cell_index cells, link_table links);

class integer_index;
std::shared_ptr<const numbering> number_in_order(integer_index cells, link_table links);

/// The same cells in the same slots, with other links.
std::shared_ptr<const numbering> relinked(std::shared_ptr<const numbering> cells, link_table links);

}  // namespace topolife::detail

#include "world/running/carried_store.hpp"

#include "engines/light_cone/lazy_store.hpp"
#include "layouts/bit_runs.hpp"
#include "stores/listed_store.hpp"
#include "stores/packed_store.hpp"
#include "stores/tiled_store.hpp"
#include "stores/tree_store.hpp"

namespace topolife::detail {
namespace {

class carried_store final : public store {
 public:
  carried_store(topology_ptr target, store_ptr cells) : store(std::move(target)), cells_(std::move(cells)) {}

  const store_ptr& source() const { return cells_; }

  any_state at(const any_cell& cell) const override { return cells_->at(cell); }
  std::vector<any_state> at_each(std::span<const any_cell> cells) const override { return cells_->at_each(cells); }
  std::vector<any_state> within(const any_region& window) const override { return cells_->within(window); }
  bool is_listable() const override { return cells_->is_listable(); }
  any_state background() const override { return cells_->background(); }
  std::int64_t population() const override { return cells_->population(); }
  void for_each(const cell_visitor& visit) const override { cells_->for_each(visit); }
  std::optional<any_region> bounds() const override { return cells_->bounds(); }
  void count_into(block_counts& counts) const override { cells_->count_into(counts); }
  void for_each_bit_row(const bit_row_visitor& visit) const override { cells_->for_each_bit_row(visit); }
  double cells_held() const override { return cells_->cells_held(); }
  std::optional<any_state> state_beyond(int states) const override { return cells_->state_beyond(states); }

  bool equals(const store& other) const override {
    const auto* const carried = other.held_as<carried_store>();
    return carried != nullptr ? cells_->equals(*carried->cells_) : copy().equals(other);
  }
  store_ptr with(std::span<const placed_state> changes) const override {
    return seen_from(topology(), cells_->with(changes));
  }

 private:
  const store& copy() const {
    return *copy_.get([this] { return carried_to(topology(), cells_); });
  }

  template <std::derived_from<store>... Forms>
  bool can_be_had_as(const std::type_info& form) const {
    return ((form == typeid(Forms) && cells_->held_as<Forms>() != nullptr) || ...);
  }

  const store* copy_in(const std::type_info& form) const override {
    return can_be_had_as<lazy_store, listed_store, tree_store, packed_store, tiled_store>(form) ? &copy() : nullptr;
  }

  store_ptr cells_;
  once<store_ptr> copy_;
};

/// A lattice's layout follows from its axes and its reach, but a graph's from its links.
store_ptr packed_on(const topology_ptr& target, const packed_store& cells) {
  if (target->lattice) return packed_store::sealing(target, clone_of(cells.bits()), cells.states());
  planes bits;
  for (const plane& one : cells.bits()) bits.push_back(from_slot_order(*target, in_slot_order(*cells.topology(), one)));
  return packed_store::sealing(target, std::move(bits), cells.states());
}

}  // namespace

store_ptr carried_to(const topology_ptr& target, const store_ptr& cells) {
  if (const auto* const carried = cells->held_as<carried_store>())
    return carried->source()->topology() == target ? carried->source() : carried_to(target, carried->source());
  if (!cells->is_listable()) return as_lazy(cells)->on(target);
  if (const auto* const tree = cells->held_as<tree_store>())
    return std::make_shared<const tree_store>(target, tree->tree(), tree->background(), tree->states());
  if (const auto* const packed = cells->held_as<packed_store>()) return packed_on(target, *packed);
  if (cells->held_as<tiled_store>() == nullptr) return std::make_shared<const listed_store>(target, listing_of(*cells));
  const tile_set& tiles = cells->held_as<tiled_store>()->tiles();
  const int states = std::max(1 << tiles.depth(), cells->background() + 1);
  return std::make_shared<const tiled_store>(target, tiles.with_depth(tiles.depth()), cells->background(), states);
}

store_ptr seen_from(topology_ptr target, store_ptr cells) {
  return std::make_shared<const carried_store>(std::move(target), std::move(cells));
}

}  // namespace topolife::detail

#include "stores/store_builder.hpp"

#include "stores/listed_store.hpp"
#include "stores/packed_store.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

class packed_builder final : public store_builder {
 public:
  packed_builder(topology_ptr topology, const any_region& extent)
      : topology_(std::move(topology)), layout_(layout_of(*topology_)), extent_(extent) {
    layout_->extend(bits_, states_);
  }

  void add(const any_point& start, coordinate length, any_state state) override {
    states_ = std::max(states_, state + 1);
    layout_->extend(bits_, states_);
    std::size_t slot = index_in(extent_, start);
    for (const std::size_t end = slot + static_cast<std::size_t>(length); slot < end;) {
      const placement place = layout_->locate(slot);
      for (std::size_t i = 0; i < place.count && slot < end; ++i, ++slot) {
        set_state_at_bit(bits_, place.bit + (i * place.stride), state);
      }
    }
  }

  store_ptr finish() override { return packed_store::sealing(topology_, std::move(bits_), states_); }

 private:
  topology_ptr topology_;
  std::shared_ptr<const layout> layout_;
  any_region extent_;
  int states_ = 2;
  planes bits_;
};

class listed_builder final : public store_builder {
 public:
  explicit listed_builder(topology_ptr topology) : topology_(std::move(topology)) {}

  void add(const any_point& start, coordinate length, any_state state) override {
    for (any_point cell = start; cell[0] < start[0] + length; ++cell[0]) listing_.set(cell, state);
  }

  store_ptr finish() override { return std::make_shared<const listed_store>(topology_, std::move(listing_)); }

 private:
  topology_ptr topology_;
  cell_listing listing_;
};

}  // namespace

void store_builder::add_row(any_point start, std::span<const any_state> states) {
  for (const any_state state : states) {
    if (state != 0) add(start, 1, state);
    ++start[0];
  }
}

std::unique_ptr<store_builder> make_store_builder(const topology_ptr& topology, double population) {
  const std::optional<any_region> extent = topology->require_lattice("placing runs of cells").extent();
  if (extent && is_worth_packing(*topology, static_cast<std::size_t>(population))) {
    return std::make_unique<packed_builder>(topology, *extent);
  }
  if (!extent) {
    require_memory(population / 6, "the live cells");
    return std::make_unique<tile_builder>(topology, 0);
  }
  constexpr double bytes_a_listed_cell = 96;
  require_memory(population * bytes_a_listed_cell, "the list of live cells");
  return std::make_unique<listed_builder>(topology);
}

}  // namespace topolife::detail

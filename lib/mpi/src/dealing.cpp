#include "dealing.hpp"

#include <topolife/mpi.hpp>

#include "base/text/message.hpp"
#include "slab_store.hpp"
#include "stores/bit_rows.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// One plane's bits for some cells of a row, from the one that has this place in the whole lattice.
struct parcel {
  std::size_t first;
  std::size_t plane;
  word bits;
};

/// Takes live cells from any ranks to any others, a batch at a time.
class courier {
 public:
  /// What comes to this rank is written to `inbox`, which may be null if nothing will.
  courier(const spreading& plan, row_writer* inbox)
      : ranks_(plan.ranks()), whole_(*plan.cut().whole().extent()), inbox_(inbox), outbox_(ranks_.size()) {}

  void send(std::size_t receiver, const any_point& start, std::size_t plane, word bits) {
    if (bits == 0) return;
    outbox_[receiver].push_back({index_in(whole_, start), plane, bits});
    // Every rank may be sending to one.
    constexpr std::size_t most_received = 1 << 18;
    if (++waiting_ * ranks_.size() >= most_received) make_round();
  }

  /// Goes on making rounds for as long as any rank has cells to send.
  void finish() {
    while (make_round()) continue;
  }

 private:
  bool make_round() {
    if (ranks_.confer("moving cells", {static_cast<std::int64_t>(std::exchange(waiting_, 0))})[0] == 0) return false;
    for (const std::vector<parcel>& parcels : ranks_.swap_lists(outbox_)) {
      for (const auto& [first, plane, bits] : parcels) inbox_->add_bits(point_at(whole_, first), plane, bits);
    }
    for (std::vector<parcel>& sent : outbox_) sent.clear();
    return true;
  }

  const team& ranks_;
  any_region whole_;
  row_writer* inbox_;
  std::vector<std::vector<parcel>> outbox_;
  std::size_t waiting_ = 0;
};

void send_to_owners(courier& post, const slabs& cut, any_point start, std::size_t plane, word bits) {
  while (bits != 0) {
    const std::size_t owner = cut.owner_of(start);
    const auto held = static_cast<std::size_t>(cut.share_of(owner)->max[0] - start[0] + 1);
    post.send(owner, start, plane, bits & lowest_bits(std::min(held, word_bits)));
    bits = held < word_bits ? bits >> held : 0;
    start[0] += static_cast<coordinate>(held);
  }
}

}  // namespace

world_data draw_in_place(const team_ptr& ranks, const topology_ptr& topology, const predicate& state) {
  return ranks->result_of("spreading a world", [&] {
    const auto plan = std::make_shared<const spreading>(ranks, topology);
    return spread_world(plan, plan->sample(state), 0);
  });
}

world_data deal_from_leader(const team_ptr& ranks, const world_data& whole) {
  return ranks->result_of("dealing out a world", [&] {
    if (whole.cells->is_spread()) fail("this world is spread already");
    const auto plan = std::make_shared<const spreading>(ranks, whole.topology);
    std::optional<row_writer> inbox;
    if (plan->slab()) inbox.emplace(plan->slab(), 0, volume(*plan->slab()->share));
    courier post(*plan, inbox ? &*inbox : nullptr);
    if (ranks->leads())
      whole.cells->for_each_bit_row(std::bind_front(send_to_owners, std::ref(post), std::cref(plan->cut())));
    post.finish();
    const std::int64_t generation =
        ranks->confer("dealing out a world", {ranks->leads() ? whole.generation : -coordinate_limit})[0];
    return spread_world(plan, inbox ? as_packed(std::move(*inbox).finish()) : nullptr, generation);
  });
}

std::optional<world_data> gather_cells(const world_data& spread) {
  const slab_store& cells = slab_store::of(spread);
  const team& ranks = cells.plan().ranks();
  return ranks.result_of("gathering a world", [&]() -> std::optional<world_data> {
    const auto population = static_cast<double>(cells.population());
    std::optional<row_writer> inbox;
    if (ranks.leads()) inbox.emplace(spread.topology, 0, population);
    courier post(cells.plan(), inbox ? &*inbox : nullptr);
    if (cells.own()) {
      // A row of a slab may start in the halo, which is off the lattice.
      cells.own()->for_each_bit_row([&post](any_point start, std::size_t plane, word bits) {
        start[0] += std::countr_zero(bits);
        post.send(0, start, plane, bits >> std::countr_zero(bits));
      });
    }
    post.finish();
    if (!inbox) return std::nullopt;
    return world_data{spread.topology, std::move(*inbox).finish(), spread.generation};
  });
}

}  // namespace topolife::detail

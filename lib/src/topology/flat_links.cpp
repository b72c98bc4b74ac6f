#include <topolife/space.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "topology/topology_cache.hpp"

#include <limits>

namespace topolife::detail {
namespace {

/// Turns a slot into a cell's place among the cells, which is less by the vacant slots before it.
class slot_ranks {
 public:
  explicit slot_ranks(const numbering& numbers) {
    for (std::uint32_t slot = 0, rank = 0; numbers.cells() != numbers.slots() && slot < numbers.slots(); ++slot) {
      ranks_.push_back(rank);
      rank += numbers.is_vacant(slot) ? 0U : 1U;
    }
  }

  std::size_t operator()(std::size_t slot) const { return ranks_.empty() ? slot : ranks_[slot]; }

 private:
  budgeted_vector<std::uint32_t> ranks_{"numbering the topology's cells"};
};

std::shared_ptr<const slot_ranks> ranks_of(const topology_data& topology) {
  const numbering& numbers = topology.require_finite("numbering the cells");
  return topology.cache->get<const slot_ranks>([&numbers] { return std::make_shared<const slot_ranks>(numbers); });
}

}  // namespace

std::size_t number_of(const topology_data& topology, const any_cell& cell) {
  const std::shared_ptr<const slot_ranks> rank = ranks_of(topology);
  topology.require(cell);
  return (*rank)(topology.numbering->slot_of(cell).value());
}

flat_links flat_links_of(const topology_data& topology) {
  const std::shared_ptr<const slot_ranks> rank = ranks_of(topology);
  const numbering& numbers = *topology.numbering;
  if (numbers.cells() > std::numeric_limits<std::uint32_t>::max())
    fail<limit_error>("flat links are limited to 2^32 - 1 cells");
  const auto bytes_of_starts = static_cast<double>((numbers.cells() + 1) * sizeof(std::size_t));
  reservation memory(bytes_of_starts, "the flat links");
  flat_links flat{{0}, {}};
  flat.starts.reserve(numbers.cells() + 1);
  const auto add = [&](std::size_t slot) { flat.neighbours.push_back(static_cast<std::uint32_t>((*rank)(slot))); };
  std::vector<any_cell> around;
  std::vector<double> weights;
  const std::size_t bytes_a_link = sizeof(std::uint32_t) + (topology.has_weights() ? sizeof(double) : 0);
  for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
    heed_interruption();
    if (numbers.is_vacant(slot)) continue;
    if (const link_table* const links = numbers.links()) {
      for (const link_table::step step : links->steps_from(slot)) add(link_table::follow(slot, step));
    } else {
      topology.neighbours(numbers.cell_at(slot), around);
      for (const any_cell& neighbour : around) add(numbers.slot_of(neighbour).value());
    }
    if (topology.has_weights()) topology.weights_of(numbers.cell_at(slot), weights);
    flat.weights.insert(flat.weights.end(), weights.begin(), weights.end());
    flat.starts.push_back(flat.neighbours.size());
    memory.grow_to(bytes_of_starts + static_cast<double>(3 * flat.neighbours.size() * bytes_a_link), "the flat links");
  }
  return flat;
}

}  // namespace topolife::detail

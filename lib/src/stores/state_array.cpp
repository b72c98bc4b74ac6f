#include "stores/state_array.hpp"

#include "base/arithmetic.hpp"

namespace topolife::detail {

namespace {

std::size_t words_for(std::size_t states, std::size_t size) {
  if (states > std::numeric_limits<std::size_t>::max() / 2 / size)
    require_memory(static_cast<double>(states) * static_cast<double>(size), "the world's cells");
  return ceil_div(states * size, sizeof(word));
}

}  // namespace

state_array::state_array(const topology_data& topology, std::shared_ptr<const array_layout> places,
                         const state_type& type)
    : places_(std::move(places)), type_(&type), words_(plane::to_overwrite(words_for(places_->size(), type.size), 0)) {
  if (topology.numbering->cells() != topology.numbering->slots()) any_value(type).fill(data(), places_->size());
}

void state_array::seal() {
  any_state* const cells = data();
  if (const std::size_t size = type_->size; size > 1) {
    for_each_copy(*places_, [=](std::size_t copy, std::size_t original) {
      copy_state(cells + (original * size), cells + (copy * size), size);
    });
  } else {
    for_each_copy(*places_, [cells](std::size_t copy, std::size_t original) { cells[copy] = cells[original]; });
  }
}

}  // namespace topolife::detail

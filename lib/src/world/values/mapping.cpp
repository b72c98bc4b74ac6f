#include "world/values/mapping.hpp"

#include "engines/light_cone/lazy_values.hpp"
#include "stores/values/value_writer.hpp"
#include "world/values/widths.hpp"

namespace topolife::detail {

namespace {

/// The worlds that a map reads, as values. The second may be null.
struct map_sources {
  store_ptr first;
  store_ptr second;
  value_map f;

  void read(std::span<const any_cell> cells, void* results) const {
    value_buffer ones(*f.first, cells.size());
    first->values()->read(cells, ones[0]);
    if (!second) return f.apply(ones[0], nullptr, cells.size(), results);
    value_buffer others(*f.second, cells.size());
    second->values()->read(cells, others[0]);
    f.apply(ones[0], others[0], cells.size(), results);
  }

  any_value background() const {
    value_buffer result(*f.result, 1);
    f.apply(first->values()->usual().data(), second ? second->values()->usual().data() : nullptr, 1, result[0]);
    return {*f.result, result[0]};
  }
};

store_ptr map_arrays(const map_sources& sources) {
  const topology_ptr& topology = sources.first->topology();
  const std::shared_ptr<const value_array> ones = as_value_array(sources.first);
  const std::shared_ptr<const value_array> others = sources.second ? as_value_array(sources.second) : nullptr;
  state_array results(*topology, ones->cells().shared_places(), *sources.f.result);
  for_each_place_unordered(*topology, results.places(), [&](std::size_t index, std::size_t count) {
    sources.f.apply(ones->cells().data(index), others ? others->cells().data(index) : nullptr, count,
                    results.data(index));
  });
  return value_array::sealing(topology, std::move(results));
}

store_ptr map_lists(const map_sources& sources, const any_value& background) {
  budgeted_vector<any_cell> cells("the list of cells");
  const auto add = [&cells](const any_cell& cell, const any_state* /*state*/) { cells.push_back(cell); };
  sources.first->values()->for_each_value(add);
  if (sources.second) sources.second->values()->for_each_value(add);
  value_buffer results(*sources.f.result, cells.size());
  sources.read(cells, results[0]);
  value_writer writer(sources.first->topology(), background, static_cast<double>(cells.size()));
  for (std::size_t k = 0; k < cells.size(); ++k) writer.set(cells[k], results[k]);
  return std::move(writer).finish();
}

}  // namespace

store_ptr mapped_values(const store_ptr& first, const store_ptr& second, const value_map& f) {
  const map_sources sources{widened(first, *f.first), second ? widened(second, *f.second) : nullptr, f};
  const topology_data& topology = *first->topology();
  if (value_writer::suits_array(*sources.first) || (second && value_writer::suits_array(*sources.second)))
    return map_arrays(sources);
  if (first->is_listable() && (!second || second->is_listable())) {
    const any_value background = sources.background();
    if (background.is_empty() || topology.numbering || can_have_background(topology))
      return map_lists(sources, background);
  }
  return lazy_values::derived(first->topology(), *f.result, std::bind_front(&map_sources::read, sources));
}

}  // namespace topolife::detail

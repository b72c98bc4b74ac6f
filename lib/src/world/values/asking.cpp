// Questions about a world whose states need not be bytes.
#include <topolife/arrays.hpp>

#include "base/text/message.hpp"
#include "stores/values/value_array.hpp"
#include "topology/geometry.hpp"
#include "world/questions/arrays.hpp"
#include "world/values/widths.hpp"

namespace topolife::detail {

namespace {

void tally_bytes(const world_data& world, const state_type& type, const tally_visitor& visit) {
  const state_counts counts = histogram_of(world);
  value_buffer wide(type, 1);
  const auto visit_byte = [&](any_state state, std::optional<std::int64_t> times) {
    type.widen({&state, 1}, wide[0]);
    visit(wide[0], 1, times);
  };
  if (!world.topology->numbering) visit_byte(background_of(world), std::nullopt);
  for (std::size_t state = 0; state < counts.size(); ++state) {
    if (counts[state] > 0) visit_byte(static_cast<any_state>(state), counts[state]);
  }
}

void copy_box(const value_store& cells, const any_region& box, any_state* states) {
  if (!cells.is_listable()) return cells.read_any(cells_of(box), states);
  for_each_row(box, [&](const any_point& first) {
    any_region row{first, first};
    row.max[0] = box.max[0];
    cells.read_any(cells_of(row), states + (index_in(box, first) * cells.type().size));
  });
}

}  // namespace

void read_states(const world_data& world, const state_type& type, std::span<const any_cell> cells, void* states) {
  if (const value_store* const values = world.cells->values())
    return values->read_any(cells, static_cast<any_state*>(states));
  if (cells.size() != 1) return type.widen(states_at(world, cells), states);
  const any_state state = state_at(world, cells.front());
  type.widen({&state, 1}, states);
}

void read_background(const world_data& world, const state_type& type, void* state) {
  const any_state byte = background_of(world);  // It throws if there is none.
  if (const value_store* const values = world.cells->values())
    return values->usual().fill(static_cast<any_state*>(state));
  type.widen({&byte, 1}, state);
}

void tally_states(const world_data& world, const state_type& type, const tally_visitor& visit) {
  const value_store* const values = world.cells->values();
  if (values == nullptr) return tally_bytes(world, type, visit);
  const std::shared_ptr<const numbering>& numbers = world.topology->numbering;
  if (!numbers && values->is_listable()) visit(values->usual().data(), 1, std::nullopt);
  std::size_t held = 0;
  values->for_each_stretch([&](const any_state* states, std::size_t count) {
    visit(states, count, 1);
    held += count;
  });
  if (numbers && held < numbers->cells()) visit(type.empty, 1, static_cast<std::int64_t>(numbers->cells() - held));
}

std::int64_t population_of(const world_data& world, const any_value& state) {
  if (any_state byte = 0; world.cells->values() == nullptr && !state.type().narrow(state.data(), {&byte, 1}))
    return population_of(world, byte);
  std::int64_t population = 0;
  tally_states(world, state.type(), [&](const void* states, std::size_t count, std::optional<std::int64_t> times) {
    const auto found = static_cast<std::int64_t>(state.type().count_alike(states, count, 1, state.data()));
    if (found > 0 && !times) fail("infinitely many cells are in that state, which is the background");
    population += found * times.value_or(0);
  });
  return population;
}

void copy_values(const world_data& source, const state_type& type, void* states, std::size_t count,
                 const std::optional<any_region>& part) {
  auto* next = static_cast<any_state*>(states);
  if (type.is_always_byte) return copy_states(source, {next, count}, part);
  require_length(*source.topology, count, part);
  if (source.cells->values() == nullptr) {
    budgeted_vector<any_state> bytes("the list of states", count);
    copy_states(source, bytes, part);
    return type.widen(bytes, states);
  }
  if (part) return copy_box(*source.cells->values(), *part, next);
  const std::shared_ptr<const value_array> array = as_value_array(source.cells);
  for_each_place(*source.topology, array->cells().places(), [&](std::size_t index, std::size_t length) {
    next = std::copy_n(array->cells().data(index), length * type.size, next);
  });
}

}  // namespace topolife::detail

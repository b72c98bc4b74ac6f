#include <topolife/arrays.hpp>
#include <topolife/detail/number_world.hpp>

#include "base/text/message.hpp"
#include "stores/values/value_store.hpp"
#include "topology/geometry.hpp"

#include <charconv>
#include <cmath>

namespace topolife::detail {
namespace {

template <std::floating_point Real>
std::string shortest_text(Real number) {
  if (std::isnan(number)) return "nan";  // Its sign means nothing, and differs between processors.
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::vector<double> as_reals(const number_type& type, const value_buffer& states) {
  require_memory(static_cast<double>(states.size()) * sizeof(double), "the list of states");
  std::vector<double> reals(states.size());
  type.to_reals(states[0], reals);
  return reals;
}

}  // namespace

template const number_type& number_type_of<any_state>();

std::string spell_float(float number) { return shortest_text(number); }
std::string spell_float(double number) { return shortest_text(number); }
std::string spell_float(long double number) { return shortest_text(number); }

std::vector<double> reals_at(const number_world& world, std::span<const any_cell> cells) {
  value_buffer states(world.type->state, cells.size());
  read_states(world.data, world.type->state, cells, states[0]);
  return as_reals(*world.type, states);
}

std::vector<double> reals_in(const number_world& world, const any_region& window) {
  require_memory(volume(window) * sizeof(double), "the window");
  value_buffer states(world.type->state, static_cast<std::size_t>(volume(window)));
  // A whole array is copied far faster than a part of one.
  const std::optional<lattice>& grid = world.data.topology->lattice;
  const bool is_whole = grid && grid->extent() == window;
  copy_values(world.data, world.type->state, states[0], states.size(), is_whole ? std::nullopt : std::optional(window));
  return as_reals(*world.type, states);
}

double real_background(const number_world& world) {
  value_buffer state(world.type->state, 1);
  read_background(world.data, world.type->state, state[0]);
  return as_reals(*world.type, state).front();
}

std::string list_values(const world_data& world, const state_type& type, state_speller spell) {
  value_buffer state(type, 1);
  std::string list;
  for_each_live(world, [&](const any_cell& cell, any_state /*footprint*/) {
    read_states(world, type, {&cell, 1}, state[0]);
    list += concat(list.empty() ? "" : ", ", cell, ": ", spell(state[0]));
  });
  return '{' + list + '}';
}

double number_span::share_of(double number) const {
  if (number <= low) return 0;
  if (number >= high) return 1;
  const double shrink = std::isfinite(high - low) ? 1 : 0.5;
  return ((shrink * number) - (shrink * low)) / ((shrink * high) - (shrink * low));
}

void require_range(const number_range& asked) {
  if (!std::isfinite(asked.low.value_or(0)) || !std::isfinite(asked.high.value_or(0)))
    fail("the ends of a range must be finite");
  if (asked.low && asked.high && *asked.low >= *asked.high)
    fail("a range must run upward, and this is from ", *asked.low, " to ", *asked.high);
}

number_span scale_for(const number_range& asked, number_span found) {
  if (found.low >= found.high) found.include(0);
  number_span scale{asked.low.value_or(found.low), asked.high.value_or(found.high)};
  // All that is shown may lie beyond the one end that is given.
  if (asked.high) {
    scale.low = std::min(scale.low, std::nextafter(scale.high, std::numeric_limits<double>::lowest()));
  } else {
    scale.high = std::max(scale.high, scale.low);
  }
  return scale;
}

}  // namespace topolife::detail

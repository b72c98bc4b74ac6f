#include "display/cell_texts.hpp"

#include <topolife/arrays.hpp>

#include "base/text/message.hpp"
#include "base/text/utf8.hpp"
#include "stores/values/value_store.hpp"
#include "topology/geometry.hpp"

#include <cmath>
#include <unordered_map>

namespace topolife::detail {
namespace {

std::size_t columns_of_glyph(const std::string& text) {
  const std::optional<std::size_t> count = columns_of(text);
  if (!count) fail("the glyph ", quote(text), " is not printable text");
  return *count;
}

std::string default_glyph(std::size_t state) {
  constexpr std::string_view plain = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (state < plain.size()) return {plain[state]};
  // Then come the accented letters, from U+0100 on.
  return converted(std::string{'\x01', static_cast<char>(state - plain.size())}, "UTF-16BE").value();
}

std::string glyph_of(const glyphs& style, std::size_t state) {
  if (state < 2) return state == 0 ? style.dead.text : style.alive.text;
  return state - 2 < style.others.size() ? style.others[state - 2] : default_glyph(state);
}

cell_texts glyphs_of_bytes(const std::vector<any_state>& states, const glyphs& style) {
  const std::size_t count = std::max<std::size_t>(std::ranges::max(states) + 1U, style.others.size() + 2);
  std::vector<std::string> palette(count);
  for (std::size_t state = 0; state < count; ++state) palette[state] = glyph_of(style, state);
  return {std::move(palette), {states.begin(), states.end()}};
}

std::vector<std::string> ramp_of(const glyphs& style) {
  std::string_view rest = style.ramp;
  if (rest.empty()) rest = " .:-=+*#%@";
  std::vector<std::string> ramp;
  while (!rest.empty()) {
    ramp.emplace_back(rest.substr(0, std::max<std::size_t>(printable_bytes(rest), 1)));
    rest.remove_prefix(ramp.back().size());
  }
  return ramp;
}

cell_texts glyphs_of_numbers(const number_world& world, const any_region& window, const glyphs& style) {
  const std::vector<double> numbers = reals_in(world, window);
  // A point that is no cell reads as zero, which must not stretch the range.
  std::vector<bool> is_cell;
  number_span found;
  for_each_point(window, [&](const any_point& p) {
    const double number = numbers[is_cell.size()];
    is_cell.push_back(number != 0 || world.data.topology->contains(p));
    if (is_cell.back()) found.include(number);
  });
  const number_span scale = scale_for(style.range, found);

  std::vector<std::string> palette = ramp_of(style);
  const auto steps = static_cast<std::uint32_t>(palette.size());
  const auto add_mark = [&palette](const std::string& text) {
    palette.push_back(text);
    return static_cast<std::uint32_t>(palette.size() - 1);
  };
  const std::uint32_t no_cell = add_mark(style.dead.text);
  const std::uint32_t not_a_number = add_mark("?");
  const std::uint32_t above_all = add_mark("^");
  const std::uint32_t below_all = add_mark("v");
  const auto choice_for = [&](double number) {
    if (std::isnan(number)) return not_a_number;
    if (std::isinf(number)) return number > 0 ? above_all : below_all;
    return std::min(static_cast<std::uint32_t>(scale.share_of(number) * steps), steps - 1);
  };
  std::vector<std::uint32_t> choices(numbers.size());
  for (std::size_t k = 0; k < numbers.size(); ++k) choices[k] = is_cell[k] ? choice_for(numbers[k]) : no_cell;
  return {std::move(palette), std::move(choices)};
}

}  // namespace

cell_texts::cell_texts(std::vector<std::string> palette, std::vector<std::uint32_t> choices)
    : palette_(std::move(palette)), choices_(std::move(choices)) {
  for (const std::string& text : palette_) width_ = std::max(width_, columns_of_glyph(text));
  for (std::string& text : palette_) text.append(width_ - columns_of_glyph(text), ' ');
}

cell_texts glyphs_within(const number_world& world, const any_region& window, const glyphs& style) {
  const bool may_be_states = world.type->state.is_whole() && style.ramp.empty() && style.range == number_range{};
  try {
    if (may_be_states) return glyphs_of_bytes(states_in(as_bytes(world.data), window), style);
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): they are drawn as numbers.
  }
  return glyphs_of_numbers(world, window, style);
}

cell_texts painted_within(const world_data& world, const state_type& type, const any_region& window,
                          const painter& paint) {
  value_buffer states(type, static_cast<std::size_t>(volume(window)));
  copy_values(world, type, states[0], states.size(), window);
  std::vector<std::string> palette;
  std::vector<std::uint32_t> choices;
  std::unordered_map<std::string, std::uint32_t> known;
  for_each_point(window, [&](const any_point& p) {
    const auto [entry, is_new] = known.try_emplace(paint(p, states[choices.size()]), palette.size());
    if (is_new) palette.push_back(entry->first);
    choices.push_back(entry->second);
  });
  return {std::move(palette), std::move(choices)};
}

}  // namespace topolife::detail

#include "player/canvas.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace player {
namespace {

/// Unicode numbers the dots down the left, down the right, and then along the bottom.
std::string braille(unsigned dots) {
  constexpr std::array<unsigned, 8> weights{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  unsigned code = 0;
  for (std::size_t dot = 0; dot < weights.size(); ++dot) code |= (dots >> dot & 1) * weights.at(dot);
  return {'\xe2', static_cast<char>(0xa0 | code >> 6), static_cast<char>(0x80 | (code & 0x3f))};
}

}  // namespace

canvas::canvas(spot size, bool has_unicode)
    : size_{std::max(size.x, 1), std::max(size.y, 1)}, has_unicode_(has_unicode), characters_(index_of({0, size_.y})) {}

std::size_t canvas::index_of(spot place) const {
  return (static_cast<std::size_t>(place.y) * static_cast<std::size_t>(size_.x)) + static_cast<std::size_t>(place.x);
}

character* canvas::find(spot place) {
  const bool is_on = place.x >= 0 && place.x < size_.x && place.y >= 0 && place.y < size_.y;
  return is_on ? &characters_[index_of(place)] : nullptr;
}

void canvas::write(spot place, std::string text, topolife::any_state state) {
  if (character* const target = find(place)) *target = {std::move(text), state};
}

void canvas::set_half(spot half, topolife::any_state state) {
  constexpr std::array<std::string_view, 8> halves{" ", "'", ",", ":", " ", "▀", "▄", "█"};
  character* const target = find({half.x, half.y >> 1});
  if (target == nullptr) return;
  target->dots |= static_cast<std::uint8_t>(1 << (half.y & 1));
  target->text = halves.at(target->dots + (has_unicode_ ? 4U : 0U));
  if (target->state != 1) target->state = state;
}

void canvas::set_dot(spot dot, topolife::any_state state) {
  character* const target = find({dot.x >> 1, dot.y >> 2});
  if (target == nullptr) return;
  target->dots |= static_cast<std::uint8_t>(1 << ((2 * (dot.y & 3)) + (dot.x & 1)));
  const auto count = static_cast<std::size_t>(std::popcount(target->dots));
  target->text = has_unicode_ ? braille(target->dots) : std::string{std::string_view(" .::++###").at(count)};
  if (target->state != 1) target->state = state;
}

}  // namespace player

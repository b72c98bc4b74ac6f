#include "palette.hpp"

#include "base/text/message.hpp"

#include <algorithm>
#include <cmath>

namespace topolife {
namespace detail {
namespace {

/// Empty and alive, then hues that also differ in lightness, for eyes that confuse red and green.
constexpr std::array<colour, 8> distinct{{{229, 225, 214},
                                          {18, 70, 84},
                                          {222, 102, 54},
                                          {236, 184, 80},
                                          {92, 168, 196},
                                          {142, 84, 150},
                                          {112, 160, 96},
                                          {226, 156, 176}}};

/// Dying cells cool from red through gold toward the empty colour.
constexpr std::array<colour, 4> embers{{{176, 58, 62}, {228, 122, 56}, {238, 188, 92}, {236, 218, 170}}};

}  // namespace

colour mixed(colour from, colour to, double share) {
  const auto channel = [share](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(a + ((b - a) * share)));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

inks::inks(const pictures::style& look) {
  for (std::size_t state = 0; state < states_.size(); ++state) {
    const std::size_t usual = state < 2 ? state : 2 + ((state - 2) % (distinct.size() - 2));
    states_.at(state) = state < look.palette.size() ? look.palette[state] : distinct.at(usual);
  }
}

colour inks::of_density(double share) const {
  constexpr double faintest = 0.45;
  if (share <= 0) return states_[0];
  return mixed(states_[0], states_[1], faintest + ((1 - faintest) * std::sqrt(std::min(share, 1.0))));
}

}  // namespace detail

std::vector<pictures::colour> pictures::palette_for(int states) {
  using detail::distinct;
  using detail::embers;
  if (states < 2 || states > detail::max_states) detail::fail("a palette has from 2 to 256 states, not ", states);
  if (states <= std::ssize(distinct)) return {distinct.begin(), distinct.begin() + states};
  std::vector<colour> colours{distinct[0], distinct[1]};
  for (int state = 2; state < states; ++state) {
    const double along = (state - 2) * static_cast<double>(embers.size() - 1) / (states - 2);
    const auto stop = static_cast<std::size_t>(along);
    colours.push_back(detail::mixed(embers.at(stop), embers.at(stop + 1), along - std::floor(along)));
  }
  return colours;
}

}  // namespace topolife

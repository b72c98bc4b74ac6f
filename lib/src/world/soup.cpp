#include <topolife/soup.hpp>

#include "base/text/message.hpp"
#include "bits/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

namespace topolife {

soup::soup(double density, std::uint64_t seed) : key_(detail::mix(seed + detail::golden_ratio)) {
  if (std::isnan(density) || density < 0 || density > 1) {
    detail::fail("a soup's density must be from 0 to 1, not ",
                 detail::streamed([density](std::ostream& out) { out << density; }));
  }
  threshold_ = static_cast<std::uint64_t>(std::ldexp(density, detail::soup_bits));
}

void detail::sample_soup(const soup& state, const any_point& start, std::span<any_state> row) {
  fill_soup(cell_hash(start) + state.key_, state.threshold_, row);
}

void detail::sample_soup(const soup& state, std::span<const std::uint64_t> hashes, std::span<any_state> states) {
  std::ranges::transform(hashes, states.begin(),
                         [state](std::uint64_t hash) { return static_cast<any_state>(state.is_alive(hash)); });
}

}  // namespace topolife

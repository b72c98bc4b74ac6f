#include <topolife/soup.hpp>

#include "base/text/message.hpp"
#include "bits/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>

namespace topolife {
namespace {

std::uint64_t key_of_seed(std::uint64_t seed) { return detail::mix(seed + detail::golden_ratio); }

/// So many of all the draws are this share of them.
std::uint64_t draws_in(double share) { return static_cast<std::uint64_t>(std::ldexp(share, detail::soup_bits)); }

std::string text_of_share(double share) {
  return detail::streamed([share](std::ostream& out) { out << std::setprecision(12) << share; });
}

}  // namespace

soup::soup(double density, std::uint64_t seed) : key_(key_of_seed(seed)) {
  if (std::isnan(density) || density < 0 || density > 1) {
    detail::fail("a soup's density must be from 0 to 1, not ", text_of_share(density));
  }
  threshold_ = draws_in(density);
}

void detail::sample_soup(const soup& state, const any_point& start, std::span<any_state> row) {
  fill_soup(cell_hash(start) + state.key_, state.threshold_, row);
}

void detail::sample_soup(const soup& state, std::span<const std::uint64_t> hashes, std::span<any_state> states) {
  std::ranges::transform(hashes, states.begin(),
                         [state](std::uint64_t hash) { return static_cast<any_state>(state.is_alive(hash)); });
}

mixed_soup::mixed_soup(const std::vector<double>& shares, std::uint64_t seed) : key_(key_of_seed(seed)) {
  if (shares.size() >= detail::max_states) {
    detail::fail("a soup can have at most ", detail::max_states - 1, " shares, not ", shares.size());
  }
  double sum = 0;
  for (const double share : shares) {
    const auto state = static_cast<any_state>(bands_.size() + 1);
    if (std::isnan(share) || share < 0) {
      detail::fail("a soup's share for state ", state, " must be from 0 to 1, not ", text_of_share(share));
    }
    sum += share;
    bands_.push_back({draws_in(std::min(sum, 1.0)), state});
  }
  constexpr double rounding = 1e-6;  // Enough for shares that were worked out as floats.
  if (sum > 1 + rounding) detail::fail("a soup's shares must add up to at most 1, not ", text_of_share(sum));
  bands_.push_back({draws_in(1), 0});

  std::uint8_t number = 0;
  for (std::uint64_t leading = 0; leading < first_band_.size(); ++leading) {
    const std::uint64_t lowest_draw = leading << (detail::soup_bits - leading_bits);
    while (lowest_draw >= bands_[number].end) ++number;
    first_band_[leading] = number;
  }
}

void detail::sample_soup(const mixed_soup& state, const any_point& start, std::span<any_state> row) {
  std::uint64_t hash = cell_hash(start);
  for (any_state& one : row) {
    one = state.state_for(hash);
    hash += golden_ratio;
  }
}

}  // namespace topolife

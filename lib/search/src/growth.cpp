#include "growth.hpp"

#include <topolife/questions.hpp>

#include "base/text/message.hpp"
#include "digest.hpp"

namespace topolife::detail {
namespace {

/// Catagolue looks for no longer period.
constexpr std::size_t longest_growth_period = 4099;

std::int64_t rise_over(std::span<const std::int64_t> populations, std::size_t start, std::size_t lag) {
  return populations[start + lag] - populations[start];
}

/// "yl", the period p, the least period q of the rises over p, the sum of the rises over q for p generations, and a
/// digest of the sums of their squares and cubes.
std::string code_of_growth(std::span<const std::int64_t> populations, std::size_t period) {
  const auto repeats_after = [&](std::size_t lag) {
    for (std::size_t start = 0; start < period; ++start) {
      if (rise_over(populations, start, period) != rise_over(populations, start + lag, period)) return false;
    }
    return true;
  };
  std::size_t least = 1;
  while (!repeats_after(least)) ++least;

  std::array<std::int64_t, 3> moments{};
  for (std::size_t start = 0; start < period; ++start) {
    const std::int64_t rise = rise_over(populations, start, least);
    moments = {moments[0] + rise, moments[1] + (rise * rise), moments[2] + (rise * rise * rise)};
  }
  return concat("yl", period, '_', least, '_', moments[0], '_', md5_in_hex(concat(moments[1], '#', moments[2])));
}

}  // namespace

std::optional<steady_growth> growth_in(std::span<const std::int64_t> populations) {
  const std::size_t count = populations.size();
  for (std::size_t lag = 1; 4 * lag < count && lag <= longest_growth_period; ++lag) {
    std::size_t start = count - (2 * lag);
    while (start > 0 && rise_over(populations, start - 1, lag) == rise_over(populations, start - 1 + lag, lag)) --start;
    if (2 * start > count || start + (4 * lag) > count) continue;
    std::int64_t growth = 0;
    for (std::size_t step = 0; step < lag; ++step) growth += rise_over(populations, start + step, lag);
    return growth > 0 ? std::optional(steady_growth{start, lag}) : std::nullopt;
  }
  return std::nullopt;
}

std::shared_ptr<const specimen> growing_specimen(const habitat& home, const cell_list& cells, std::int64_t generation,
                                                 const search::settling_limits& limits) {
  const std::unique_ptr<stride_run> run = home.make_run();
  run->restart(cells, generation);
  std::vector<std::int64_t> populations{run->population()};
  for (std::size_t wanted = 1 << 11; wanted <= 8 * longest_growth_period; wanted *= 2) {
    while (populations.size() <= wanted + 16) {
      if (run->advance(1, limits) == 0 || run->population() > limits.population) return nullptr;
      populations.push_back(run->population());
    }
    if (const std::optional<steady_growth> found = growth_in(populations)) {
      const any_point no_shift =
          any_point::filled(home.topology().lattice() ? home.topology().lattice()->dimensions() : 0);
      return std::make_shared<const specimen>(
          specimen{code_of_growth(std::span(populations).subspan(found->start), found->lag),
                   static_cast<std::int64_t>(found->lag),
                   false,
                   no_shift,
                   1,
                   cells,
                   {},
                   true});
    }
    // What has come to rest is no gun.
    const auto late = std::span(populations).last(wanted / 4);
    if (std::ranges::max(late) <= std::ranges::max(std::span(populations).first(wanted / 2))) return nullptr;
  }
  return nullptr;
}

}  // namespace topolife::detail

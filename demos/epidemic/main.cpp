// An epidemic on a small world: a ring of acquaintances, with a few chance meetings across it. From day 40, half the
// town keeps its distance.

#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include <range/v3/view/take.hpp>

#include <cmath>
#include <iomanip>
#include <iostream>

using namespace topolife;

namespace {

enum class health : std::uint8_t { well, ill, immune };

auto disease(double usual_risk, double later_risk) {
  const auto rule = [=](health self, const neighbourhood<health>& met, moment now) {
    if (self == health::ill) return now.chance(0.15) ? health::immune : self;
    if (self == health::immune) return self;
    const double risk = now.generation() < 40 ? usual_risk : later_risk;
    return now.chance(1 - std::pow(1 - risk, met.count(health::ill))) ? health::ill : self;
  };
  return declared(rule, {.states = 3});
}

}  // namespace

int main() {
  constexpr int people = 100'000;
  std::vector<std::pair<int, int>> acquaintances;
  for (int person = 0; person < people; ++person) {
    for (const int along : {1, 2}) acquaintances.emplace_back(person, (person + along) % people);
    if (person % 4 == 0) acquaintances.emplace_back(person, static_cast<int>(std::int64_t{person} * 7919 % people) + 1);
  }

  const auto town = world(topologies::graph(acquaintances), soup(0.0005)) |
                    mapped([](bool is_first) { return is_first ? health::ill : health::well; });
  const any_rule spread = rules::where(soup(0.5, 1), disease(0.25, 0.02), disease(0.25, 0.25));

  std::cout << "day    well     ill  immune\n";
  for (const auto& today : town | generations(seeded(spread, 1), 5) | ranges::views::take(25)) {
    const auto counts = histogram(today);
    std::cout << std::setw(3) << today.generation() << std::setw(8) << counts[0] << std::setw(8) << counts[1]
              << std::setw(8) << counts[2] << "  " << std::string(static_cast<std::size_t>(counts[1] / 200), '#')
              << '\n';
  }
}

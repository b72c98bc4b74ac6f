// Turing patterns on the sphere and in the hyperbolic plane, from one rule. An activator makes more of itself and of an
// inhibitor, which spreads faster, and so a nearly even mixture breaks up into stripes. Given two files' names, it
// draws the two worlds there.
#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/topologies.hpp>

#include <cmath>
#include <iomanip>
#include <iostream>

using namespace topolife;
using namespace topolife::topologies;

namespace {

/// How far each chemical is above its resting level.
struct mixture {
  double activator = 0;
  double inhibitor = 0;
  bool operator==(const mixture&) const = default;
};

/// FitzHugh and Nagumo's reaction, with diffusion toward the mean of the neighbours.
constexpr auto react = [](mixture self, const neighbourhood<mixture>& around) {
  constexpr double time_step = 0.04;
  const auto [a, i] = self;
  const auto neighbours = static_cast<double>(around.size());
  const double a_inflow = (around.sum(&mixture::activator) / neighbours) - a;
  const double i_inflow = (around.sum(&mixture::inhibitor) / neighbours) - i;
  return mixture{a + (time_step * (a - (a * a * a) - i + a_inflow)),
                 i + (time_step * ((3 * a) - (2 * i) + (20 * i_inflow)))};
};

void grow_stripes(const char* name, const any_space& where, const char* file) {
  auto w = world(where, soup(0.5)) | mapped([](bool is_up) { return mixture{.activator = is_up ? 0.01 : -0.01}; });
  const auto tiles = static_cast<double>(where.cells().size());
  std::cout << std::left << std::setw(12) << name << std::right << std::fixed << std::setprecision(2);
  for (const int steps : {200, 200, 200, 600}) {
    w = w | evolve(react, steps);
    std::cout << std::setw(6) << total(w, [](mixture tile) { return std::abs(tile.activator); }) / tiles;
  }
  std::cout << '\n';
  if (file != nullptr) pictures::save_picture(file, w | mapped(&mixture::activator), {.size = 360});
}

}  // namespace

int main(int argc, char** argv) try {
  const auto plane = hyperbolic(7, 3);
  const auto disc = finite(live_cells(patch(plane, 6, soup(1))), plane);
  std::cout << "contrast at    200   400   600  1200 steps\n";
  grow_stripes("sphere", geodesic(16), argc > 1 ? argv[1] : nullptr);
  grow_stripes("hyperbolic", disc, argc > 2 ? argv[2] : nullptr);
} catch (const error& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}

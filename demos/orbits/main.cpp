// Six steps of Life from a glider, in 3 to 10 dimensions. Mirroring and exchanging the axes past the first two leaves
// the world as it is, so one cell can stand for each orbit, and a weight for all the links between two orbits. Given a
// file's name, it also draws the world of ten dimensions there, seen along the last six.
#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include <cmath>
#include <iomanip>
#include <iostream>
#include <map>

using namespace topolife;

namespace {

constexpr int steps = 6;

/// Hexadecimal digit d says how many of the further coordinates are d or -d.
using orbit = coordinate;
constexpr orbit axis_at(coordinate z) { return orbit{1} << 4 * (z < 0 ? -z : z); }

/// A cell is x, y and an orbit. Nothing gets further than `steps` along the further axes, so they end there.
class folded_space {
 public:
  using links = std::vector<weighted_link<point<3>>>;

  void add_axis() {
    std::map<orbit, double> sizes;
    std::map<orbit, std::map<orbit, double>> reads;
    for (const auto& [fewer, size] : sizes_) {
      for (coordinate z = 0; z <= steps; ++z) {
        const orbit here = fewer + axis_at(z);
        sizes[here] += z == 0 ? size : 2 * size;
        if (reads.contains(here)) continue;
        for (const auto& [other, weight] : reads_.at(fewer)) {
          for (coordinate to = z - 1; to <= z + 1 && to <= steps; ++to) reads[here][other + axis_at(to)] += weight;
        }
      }
    }
    sizes_ = std::move(sizes);
    reads_ = std::move(reads);
  }

  /// How many cells an orbit has.
  double size_of(orbit which) const { return sizes_.contains(which) ? sizes_.at(which) : 0; }

  links operator()(point<3> cell) const { return around(cell, false); }

  /// With these, a rule that counts needs to look only at the cells that change.
  links readers(point<3> cell) const { return around(cell, true); }

 private:
  links around(point<3> cell, bool is_backward) const {
    links found;
    for (auto [other, weight] : reads_.at(cell[2])) {
      // Two orbits have as many links from one to the other as back.
      if (is_backward) weight = weight * size_of(cell[2]) / size_of(other);
      for (coordinate place = 0; place < 9; ++place) {
        const point next{cell[0] + (place % 3) - 1, cell[1] + (place / 3) - 1, other};
        found.push_back({next, next == cell ? weight - 1 : weight});
      }
    }
    return found;
  }

  std::map<orbit, double> sizes_{{0, 1}};
  std::map<orbit, std::map<orbit, double>> reads_{{0, {{0, 1}}}};
};

/// Shades each place of four dimensions by the logarithm of how many live cells lie behind it.
void draw(const std::vector<point<3>>& live, const folded_space& six_axes, const char* file) {
  std::map<point<4>, double> behind;
  for (const auto& [x, y, which] : live) {
    for (coordinate z = -steps; z <= steps; ++z) {
      for (coordinate w = -steps; w <= steps; ++w)
        behind[{x, y, z, w}] += six_axes.size_of(which - axis_at(z) - axis_at(w));
    }
  }
  constexpr int shades = 18;
  std::map<point<4>, any_state> shaded;
  for (const auto& [place, count] : behind) {
    if (count > 0) shaded[place] = static_cast<any_state>(shades - 1 - std::min(std::ilogb(count), shades - 2));
  }
  pictures::save_picture(file, world(topologies::infinite<4>(), shaded),
                         {.size = 720, .palette = pictures::palette_for(shades)});
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<point<3>> glider{{1, 0, 0}, {2, 1, 0}, {0, 2, 0}, {1, 2, 0}, {2, 2, 0}};
  folded_space folded;
  folded_space six_axes;
  std::cout << "dimensions  orbits  population\n";
  for (int axes = 1; axes <= 8; ++axes) {
    folded.add_axis();
    if (axes == 6) six_axes = folded;
    std::vector<point<3>> start = glider;
    for (point<3>& cell : start) cell[2] = axes * axis_at(0);

    const std::vector<point<3>> live = live_cells(world(folded, start) | evolve(rules::conway, steps));
    double population = 0;
    for (const point<3>& cell : live) population += folded.size_of(cell[2]);
    std::cout << std::setw(10) << axes + 2 << std::setw(8) << live.size() << std::setw(12) << std::llround(population)
              << '\n';
    if (axes == 8 && argc > 1) draw(live, six_axes, argv[1]);
  }
} catch (const error& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}

#include "support/checks.hpp"

#include "layouts/folded_layout.hpp"
#include "layouts/graph_layout.hpp"
#include "topology/geometry.hpp"

#include <set>

namespace {

const detail::topology_data& data_of(const any_space& where) { return *detail::access::data(where); }

/// Planes of four states, drawn from each slot's number.
detail::planes filled(const detail::layout& places, std::vector<any_state>& states) {
  for (std::size_t slot = 0; slot < states.size(); ++slot)
    states[slot] = static_cast<any_state>(detail::mix(slot + 1) % 4);
  detail::planes bits;
  places.extend(bits, 4);
  places.toggle(bits, 0, states);
  for (detail::plane& one : bits) places.seal(one.data());
  return bits;
}

}  // namespace

TEST_CASE("a layout gives each cell a bit of its own, and its stretches count each once") {
  for (const char* name :
       {"box:1", "torus:130x67", "klein:9x70", "sphere:11", "box:3^6", "torus:20x9x13", "geodesic:6", "penrose:4"}) {
    CAPTURE(std::string(name));
    const any_space where = parse_topology(name);
    const auto places = detail::layout_of(data_of(where));
    std::vector<any_state> states(where.cells().size());
    const detail::planes bits = filled(*places, states);
    std::set<std::size_t> used;
    for (std::size_t slot = 0; slot < states.size(); ++slot) used.insert(places->locate(slot).bit);
    CHECK(used.size() == states.size());
    CHECK(*used.rbegin() < places->words() * detail::word_bits);

    std::vector<any_state> again(states.size());
    places->read(bits, 0, again);
    CHECK(again == states);
    const std::array<const detail::word*, 2> starts{bits[0].data(), bits[1].data()};
    std::int64_t occupied = 0;
    places->for_each_stretch([&](const detail::stretch& cells) { occupied += detail::count_occupied(starts, cells); });
    CHECK(occupied == std::ssize(states) - std::ranges::count(states, 0));
  }
}

TEST_CASE("in a folded layout, the word at each offset has the neighbour that the gluing gives") {
  for (const char* name : {"box:70x33", "torus:70x33", "moebius:41x9", "projective:12x30", "sphere:17", "torus:30+7x20",
                           "klein:3x1000", "klein:5x1280", "klein:200x3"}) {
    CAPTURE(std::string(name));
    const lattice grid = *parse_topology(name, "moore:2").lattice();
    const detail::folded_layout places(grid, detail::plan_folding(grid));
    std::vector<any_state> states(static_cast<std::size_t>(detail::volume(places.extent())));
    const detail::planes bits = filled(places, states);
    int wrong = 0;
    for (std::size_t slot = 0; slot < states.size(); ++slot) {
      for (const any_point& offset : grid.stencil().offsets(2)) {
        const std::optional<any_point> neighbour = grid.resolve(detail::point_at(places.extent(), slot) + offset);
        const auto words_on = static_cast<std::size_t>(offset[0] + (offset[1] * places.axes()[1].stride));
        const any_state found = detail::state_at_bit(bits, places.locate(slot).bit + (words_on * detail::word_bits));
        wrong += found != (neighbour ? states[detail::index_in(places.extent(), *neighbour)] : 0) ? 1 : 0;
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("the layout suits the topology") {
  CHECK(detail::as_folded(*detail::layout_of(data_of(torus({500, 500})))) != nullptr);
  CHECK(detail::as_folded(*detail::layout_of(data_of(parse_topology("torus:4^8")))) == nullptr);
  const auto ring =
      finite(std::views::iota(0, 5000), [](int i) { return std::array{(i + 1) % 5000, (i + 4999) % 5000}; });
  CHECK(detail::graph_layout_of(data_of(ring))->regularity()->taps.size() == 2);
  CHECK_FALSE(detail::graph_layout_of(data_of(penrose(6)))->regularity());
}

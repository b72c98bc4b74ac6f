#include "support/checks.hpp"

#include "stores/pointwise.hpp"
#include "stores/tiled_store.hpp"
#include "stores/tree_store.hpp"

TEST_CASE("a world is the same in every form, whichever it is converted from") {
  for (const std::size_t dimensions : {1U, 2U, 3U}) {
    CAPTURE(dimensions);
    const auto states = [](const any_point& p) { return static_cast<any_state>(std::hash<any_point>{}(p) % 11 / 2); };
    const auto near = patch(infinite(dimensions), dimensions == 3 ? 9 : 70, states)
                          .with(any_point::filled(dimensions, -(coordinate{1} << 50)), 9);
    const detail::store_ptr tiled = detail::access::data(near).cells;
    const detail::store_ptr listed = detail::access::data(world(infinite(dimensions), live_cells(near))).cells;
    const detail::store_ptr tree = detail::as_tree(tiled);
    CHECK(tiled->equals(*tree));
    CHECK(detail::as_tiled(tree)->equals(*tiled));
    const auto flatten = [](any_state state, any_state) { return std::min<any_state>(state, 1); };
    CHECK(detail::as_tree(listed)->equals(*detail::pointwise(tree, nullptr, flatten)));
    CHECK(detail::as_tiled(listed)->equals(*detail::pointwise(tiled, nullptr, flatten)));
    CHECK(tree->cells_held() >= static_cast<double>(tree->population()));
  }
}

#pragma once

#include <topolife/evolve.hpp>

#include <range/v3/iterator/unreachable_sentinel.hpp>
#include <range/v3/view/facade.hpp>

#include <cstdint>

namespace topolife {
namespace detail {

/// A world, and its place in a range of generations.
struct indexed_world {
  world_data world;
  std::int64_t index = 0;
};

class shared_history;
std::shared_ptr<shared_history> make_shared_history();
void advance(shared_history& history, indexed_world& known, std::int64_t index, const evolution& step,
             const state_type& type);

template <regular_cell Cell, cell_state State>
class generations_view : public ranges::view_facade<generations_view<Cell, State>, ranges::infinite> {
 public:
  generations_view() = default;
  generations_view(world_data start, std::shared_ptr<const evolution> step)
      : first_{std::move(step), {std::move(start)}} {}

 private:
  friend ranges::range_access;

  /// Steps are owed until a world is read, so the one after the last that is wanted is never computed.
  struct cursor {
    std::shared_ptr<const evolution> step;
    mutable indexed_world reached;
    std::int64_t index = 0;
    std::shared_ptr<shared_history> history{};

    world<Cell, State> read() const {
      if (reached.index < index) detail::advance(*history, reached, index, *step, state_type_of<State>());
      return access::face<world<Cell, State>>(reached.world);
    }
    void next() { ++index; }
    bool equal(const cursor& other) const { return index == other.index; }
  };

  cursor begin_cursor() const { return {first_.step, first_.reached, 0, make_shared_history()}; }
  ranges::unreachable_sentinel_t end_cursor() const { return {}; }

  cursor first_;
};

struct generating {
  template <regular_cell Cell, cell_state State>
  generations_view<Cell, State> operator()(const world<Cell, State>& start, const evolution& step) const {
    return {access::data(start), std::make_shared<const evolution>(step)};
  }
};

}  // namespace detail

/// Pipe a world into this for the endless, lazy range of it and the worlds after it, `stride` generations apart.
template <life_rule Rule>
[[nodiscard]] detail::step_for<detail::generating, Rule> generations(Rule rule, std::int64_t stride = 1,
                                                                     evolve_options options = {}) {
  return detail::step_for<detail::generating, Rule>({any_rule(std::move(rule)), stride, std::move(options)});
}

}  // namespace topolife

#pragma once

#include <topolife/world.hpp>

// A *step* is a function from a world to a world. A world is piped into one, and two are joined by a pipe into a third.
namespace topolife::detail {

struct step_base {};

template <class T>
concept world_step = std::derived_from<T, step_base>;

template <std::copy_constructible Function>
class function_step : public step_base {
 public:
  explicit function_step(Function function) : function_(std::move(function)) {}

  template <regular_cell Cell, cell_state State>
  auto operator()(const world<Cell, State>& w) const {
    return function_(w);
  }

  template <regular_cell Cell, cell_state State>
  friend auto operator|(const world<Cell, State>& w, const function_step& step) {
    return step(w);
  }

 private:
  Function function_;
};

template <world_step First, world_step Second>
auto operator|(First first, Second second) {
  return function_step(
      [first = std::move(first), second = std::move(second)](const auto& w) { return second(first(w)); });
}

/// The step that does this to a world's data, and keeps its types.
template <std::invocable<const world_data&> Change>
auto step_of_data(Change change) {
  return function_step([change = std::move(change)]<regular_cell Cell, cell_state State>(const world<Cell, State>& w) {
    return access::face<world<Cell, State>>(change(access::data(w)));
  });
}

}  // namespace topolife::detail

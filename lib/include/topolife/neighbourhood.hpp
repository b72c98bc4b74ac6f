#pragma once

#include <topolife/detail/views.hpp>
#include <topolife/point.hpp>
#include <topolife/state.hpp>

#include <range/v3/iterator/basic_iterator.hpp>

#include <cstddef>
#include <span>

namespace topolife {

/// The states of a cell's neighbours, in the topology's order. It is a view, valid during the call to the rule.
template <cell_state State>
class neighbourhood {
  struct cursor {
    detail::either_view<State> around{};
    std::ptrdiff_t index = 0;

    State read() const {
      return around.ask([this](const auto& view) { return view.neighbour(static_cast<std::size_t>(index)); });
    }
    bool equal(const cursor& other) const { return index == other.index; }
    std::ptrdiff_t distance_to(const cursor& other) const { return other.index - index; }
    void next() { ++index; }
    void prev() { --index; }
    void advance(std::ptrdiff_t distance) { index += distance; }
  };

 public:
  using iterator = ranges::basic_iterator<cursor>;

  neighbourhood(const detail::surroundings& around, any_state self) : around_{.bytes = {&around, self}} {}
  explicit neighbourhood(const detail::value_view<State>& around) : around_{.values = &around} {}

  /// How many neighbours are in `state`. A link of whole weight counts so many times, and any other is an error.
  int count(State state) const {
    return around_.ask([&state](const auto& view) { return view.count(state); });
  }

  /// How many neighbours are not empty, counted in the same way.
  int live() const {
    return around_.ask([](const auto& view) { return view.live(); });
  }

  /// Each neighbour's state, or `f` of it, times the weight of its link, added up. `f` may be a pointer to a member. A
  /// sum of integers needs whole weights, and is an error if it overflows.
  template <detail::summand<State> F = std::identity>
  detail::sum_of<F, State> sum(const F& f = {}) const {
    return around_.ask([&f](const auto& view) { return view.sum(f); });
  }

  // clang-format off
  template <class F = std::identity> requires(!detail::summand<F, State>)
  State sum(const F& = {}) const = delete;  // What is summed needs +. Give sum a function of the state, or a pointer to a member.
  // clang-format on

  /// The weight of the link at this place in the topology's list. Throws past the end.
  double weight(std::size_t index) const {
    return around_.ask([index](const auto& view) { return view.weight(index); });
  }

  /// Where cells are points, the state of the neighbour in a direction; empty if it is missing. No offset at all leads
  /// to the cell itself.
  State at(const any_point& offset) const { return toward(std::span(offset.begin(), offset.size())); }

  template <std::size_t N>
  State at(const point<N>& offset) const {
    return toward(std::span<const coordinate, N>(offset.begin(), N));
  }

  template <std::size_t N>
  State at(const coordinate (&offset)[N]) const {
    return toward(std::span(offset));
  }

  /// The state of the neighbour at this place in the topology's list. Throws past the end.
  State operator[](std::size_t index) const {
    return around_.ask([index](const auto& view) { return view.at(index); });
  }

  /// How many links there are, whatever their weights.
  std::size_t size() const {
    return around_.ask([](const auto& view) { return view.size(); });
  }

  iterator begin() const {
    around_.ask([](const auto& view) { view.begin_walk(); });
    return iterator(cursor{around_});
  }

  iterator end() const { return begin() + static_cast<std::ptrdiff_t>(size()); }

 private:
  template <std::size_t Dimensions>
  State toward(std::span<const coordinate, Dimensions> offset) const {
    return around_.ask([offset](const auto& view) { return view.toward(offset); });
  }

  detail::either_view<State> around_;
};

}  // namespace topolife

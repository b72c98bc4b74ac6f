#pragma once

#include <topolife/world.hpp>

#include <filesystem>

// NumPy's arrays, for worlds of numbers in their own type. `save_file` writes them.
namespace topolife {
namespace detail {

template <class T>
concept array_real = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
concept array_complex =
    complex_number<T> && array_real<typename T::value_type> && sizeof(T) == 2 * sizeof(typename T::value_type);

/// A state that a .npy file can hold.
template <class T>
concept array_state = cell_state<T> && ((whole_state<T> && sizeof(T) <= 8) || array_real<T> || array_complex<T>);

template <class T>
concept not_an_array_state = cell_state<T> && !array_state<T>;

/// NumPy's letters.
enum class array_kind : char { boolean = 'b', natural = 'u', integer = 'i', real = 'f', complex = 'c' };

struct array_type {
  const state_type* state;
  array_kind kind;
};

template <array_state State>
array_type array_type_of() {
  const state_type* const state = &state_type_of<State>();
  if constexpr (!whole_state<State>) {
    return {state, array_real<State> ? array_kind::real : array_kind::complex};
  } else if constexpr (std::same_as<integer_of<State>, bool>) {
    return {state, array_kind::boolean};
  } else {
    return {state, std::is_signed_v<integer_of<State>> ? array_kind::integer : array_kind::natural};
  }
}

world_data open_array(const std::filesystem::path& file, const topology_ptr& topology, array_type type);
void save_array(const std::filesystem::path& file, const world_data& world, array_type type);

}  // namespace detail

/// The world that a .npy file holds. Its shape must be the topology's, and each of its values must fit a `State`.
template <detail::array_state State, topology Topology>
world<cell_of<Topology>, State> open_array(const std::filesystem::path& file, const Topology& where) {
  return detail::access::face<world<cell_of<Topology>, State>>(
      detail::open_array(file, detail::access::data(space<cell_of<Topology>>(where)), detail::array_type_of<State>()));
}

}  // namespace topolife

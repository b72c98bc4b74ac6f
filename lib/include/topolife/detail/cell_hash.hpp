#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <ranges>
#include <tuple>
#include <type_traits>

// Soups are made from this hash, so its values are part of the interface and must never change.
namespace topolife::detail {

/// The finaliser of SplitMix64.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

template <class T>
concept tuple_like = requires { std::tuple_size<T>::value; };  // NOLINT(modernize-type-traits): _v would be an error.

template <class T>
concept sequence = std::ranges::bidirectional_range<const T> && std::ranges::common_range<const T>;

template <class T>
concept std_hashable = requires(const T& value) { std::hash<T>{}(value); };

template <class T>
consteval bool is_hashable() {
  if constexpr (std::integral<T> || std::is_enum_v<T> || std_hashable<T>) {
    return true;
  } else if constexpr (sequence<T>) {
    return is_hashable<std::ranges::range_value_t<T>>();
  } else if constexpr (tuple_like<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (is_hashable<std::remove_cvref_t<std::tuple_element_t<I, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return false;
  }
}

template <class T>
concept hashable = is_hashable<T>();

/// Parts are taken last to first, and the first is not mixed: along a row of a lattice the hash is one addition a cell.
template <hashable T>
constexpr std::uint64_t cell_hash(const T& value) {
  if constexpr (std::same_as<T, char>) {
    return cell_hash(static_cast<unsigned char>(value));  // Platforms disagree on the sign of char.
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    return static_cast<std::uint64_t>(value) * golden_ratio;
  } else if constexpr (sequence<T>) {
    std::uint64_t hash = 1;
    for (auto part = std::ranges::end(value); part != std::ranges::begin(value);) {
      hash = mix(hash) + cell_hash<std::ranges::range_value_t<T>>(*--part);
    }
    return hash;
  } else if constexpr (std_hashable<T>) {
    return std::hash<T>{}(value)*golden_ratio;
  } else {
    return cell_hash(std::apply([](const auto&... parts) { return std::array{mix(cell_hash(parts))...}; }, value));
  }
}

}  // namespace topolife::detail

#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/sums.hpp>
#include <topolife/state.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <typeinfo>

// A *value* is a state that is held as it is, rather than as a byte. The library is compiled once, and handles arrays
// of values as so many bytes.

namespace topolife::detail {

/// What the library needs to know of a type of state.
struct state_type {
  const std::type_info* id;
  std::size_t size;
  bool is_bool;
  bool is_always_byte;
  const void* empty;
  /// How many of some states, which are `stride` apart, are like one.
  std::size_t (*count_alike)(const void* states, std::size_t count, std::size_t stride, const void* one);
  bool (*are_alike)(const void* left, const void* right, std::size_t count);
  /// How many are infinite or not a number, as far as can be told.
  std::size_t (*count_overflowed)(const void* states, std::size_t count);
  /// States that are alike have the same hash. Those of a struct all have.
  std::uint64_t (*hash)(const void* state);
  /// These two are null unless the type is whole. `narrow` gives a state that does not fit a byte, if there is one.
  void (*widen)(std::span<const any_state> bytes, void* states);
  std::optional<long long> (*narrow)(const void* states, std::span<any_state> bytes);

  bool is_whole() const { return widen != nullptr; }
  bool operator==(const state_type& other) const { return this == &other || *id == *other.id; }
};

/// Equality, except that what is not a number is like itself. Otherwise no world that had one would be.
template <cell_state State>
bool is_alike(const State& one, const State& other) {
  if constexpr (whole_state<State>) {
    return one == other;
  } else if constexpr (std::floating_point<State>) {
    return one == other || (__builtin_isnan(one) && __builtin_isnan(other));
  } else if constexpr (complex_number<State>) {
    return is_alike(one.real(), other.real()) && is_alike(one.imag(), other.imag());
  } else {
    using bytes = std::array<std::byte, sizeof(State)>;
    // NOLINTNEXTLINE(misc-redundant-expression)
    return one == other || (one != one && std::bit_cast<bytes>(one) == std::bit_cast<bytes>(other));
  }
}

template <cell_state State>
bool has_overflowed(const State& state) {
  if constexpr (std::floating_point<State>) {
    return !__builtin_isfinite(state);
  } else if constexpr (complex_number<State>) {
    return has_overflowed(state.real()) || has_overflowed(state.imag());
  } else {
    return state != state;  // NOLINT(misc-redundant-expression)
  }
}

template <cell_state State>
std::uint64_t state_hash(const State& state) {
  if constexpr (whole_state<State>) {
    return static_cast<std::uint64_t>(state);
  } else if constexpr (std::floating_point<State>) {
    return state == 0 || __builtin_isnan(state) ? 0 : std::bit_cast<std::uint64_t>(static_cast<double>(state));
  } else if constexpr (complex_number<State>) {
    return mix(state_hash(state.real())) + state_hash(state.imag());
  } else {
    return 0;
  }
}

template <cell_state State>
struct state_functions {
  static const State* typed(const void* states) { return static_cast<const State*>(states); }

  static std::size_t count_alike(const void* states, std::size_t count, std::size_t stride, const void* one) {
    const State wanted = *typed(one);
    std::size_t found = 0;
    for (std::size_t k = 0; k < count; ++k) found += is_alike(typed(states)[k * stride], wanted) ? 1U : 0U;
    return found;
  }

  static bool are_alike(const void* left, const void* right, std::size_t count) {
    if (count == 1) return is_alike(*typed(left), *typed(right));
    if (std::memcmp(left, right, count * sizeof(State)) == 0) return true;
    return !whole_state<State> && std::equal(typed(left), typed(left) + count, typed(right), is_alike<State>);
  }

  static std::size_t count_overflowed(const void* states, std::size_t count) {
    return static_cast<std::size_t>(std::count_if(typed(states), typed(states) + count, has_overflowed<State>));
  }

  static std::uint64_t hash(const void* state) { return state_hash(*typed(state)); }

  static void widen(std::span<const any_state> bytes, void* states) {
    for (std::size_t k = 0; k < bytes.size(); ++k) static_cast<State*>(states)[k] = static_cast<State>(bytes[k]);
  }

  static std::optional<long long> narrow(const void* states, std::span<any_state> bytes) {
    for (std::size_t k = 0; k < bytes.size(); ++k) {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a number.
      const auto number = static_cast<long long>(typed(states)[k]);
      if (number < 0 || number >= max_states) return number;
      bytes[k] = static_cast<any_state>(number);
    }
    return std::nullopt;
  }
};

template <cell_state State>
const state_type& state_type_of() {
  using functions = state_functions<State>;
  static const State empty{};
  static constexpr state_type type = [] {
    state_type made{&typeid(State),
                    sizeof(State),
                    std::same_as<State, bool>,
                    byte_state<State>,
                    &empty,
                    functions::count_alike,
                    functions::are_alike,
                    functions::count_overflowed,
                    functions::hash,
                    nullptr,
                    nullptr};
    if constexpr (whole_state<State>) {
      made.widen = functions::widen;
      made.narrow = functions::narrow;
    }
    return made;
  }();
  return type;
}

extern template const state_type& state_type_of<bool>();
extern template const state_type& state_type_of<any_state>();

/// One state of any type.
class any_value {
 public:
  any_value() : any_value(state_type_of<any_state>()) {}
  explicit any_value(const state_type& type) : any_value(type, type.empty) {}
  any_value(const state_type& type, const void* state);

  template <cell_state State>
  static any_value of(const State& state) {
    return {state_type_of<State>(), &state};
  }

  const state_type& type() const { return *type_; }
  const any_state* data() const { return boxed_ ? boxed_.get() : in_place_.data(); }
  bool is_like(const void* state) const { return type_->are_alike(data(), state, 1); }
  bool is_empty() const { return is_like(type_->empty); }

  /// Writes so many copies of it.
  void fill(any_state* states, std::size_t count = 1) const;

  friend bool operator==(const any_value& left, const any_value& right) { return left.is_like(right.data()); }

 private:
  alignas(std::max_align_t) std::array<any_state, 16> in_place_{};
  std::shared_ptr<const any_state> boxed_;
  const state_type* type_;
};

}  // namespace topolife::detail

#pragma once

#include <topolife/core.hpp>

#include "cells.hpp"

#include <cstdint>
#include <type_traits>
#include <variant>

namespace topolife::python {

template <cell_state State>
using world_of = world<any_cell, State>;

/// In the order of `native_world`'s types. The package keeps any other type of integer in 64 bits.
enum class state_kind : std::uint8_t { boolean, byte, integer, single, real };

/// A world whose type of state is known only at run time.
struct native_world {
  std::variant<world_of<bool>, world_of<any_state>, world_of<std::int64_t>, world_of<float>, world_of<double>> typed;

  /// What `work` gives for the world as the type that it is. That is called without the GIL.
  template <std::invocable<const world_of<bool>&> Work>
  auto ask(const Work& work) const {
    return without_python([&] { return std::visit(work, typed); });
  }

  /// The same for work that gives another world.
  template <std::invocable<const world_of<bool>&> Work>
  native_world change(const Work& work) const {
    return ask([&work](const auto& w) { return native_world{work(w)}; });
  }

  /// Throws unless its states are from 0 to 255.
  any_world as_bytes() const;
};

/// Calls `work` with a `std::type_identity` of the state.
template <std::invocable<std::type_identity<bool>> Work>
auto with_state(int kind, const Work& work) {
  switch (static_cast<state_kind>(kind)) {
    case state_kind::boolean: return work(std::type_identity<bool>{});
    case state_kind::byte: return work(std::type_identity<any_state>{});
    case state_kind::integer: return work(std::type_identity<std::int64_t>{});
    case state_kind::single: return work(std::type_identity<float>{});
    default: return work(std::type_identity<double>{});
  }
}

using world_class = nb::class_<native_world>;

void bind_making(nb::module_& module, world_class& worlds);
void bind_questions(world_class& worlds);
void bind_moves(world_class& worlds);
void bind_running(world_class& worlds);

/// None, or the start, the period and the shift.
nb::object from_cycle(const std::optional<cycle>& found);

}  // namespace topolife::python

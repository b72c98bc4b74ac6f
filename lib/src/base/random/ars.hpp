#pragma once

#include <array>
#include <cstdint>

// ARS, the counter-based generator of Salmon, Moraes, Dror and Shaw (2011). It is the rounds of AES, with keys that go
// up by a constant. This is its definition; `draws.cpp` gets the same values from the processor's AES instructions.
namespace topolife::detail::ars {

/// The lower 64 bits come first.
using block = std::array<std::uint64_t, 2>;

/// The strength that its authors recommend.
inline constexpr int rounds = 7;

constexpr block next_key(block key) { return {key[0] + 0x9e3779b97f4a7c15, key[1] + 0xbb67ae8584caa73b}; }

block generate(block counter, block key, int strength = rounds);

}  // namespace topolife::detail::ars

#pragma once

#include <array>
#include <cstdint>

// Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw (2011).
namespace topolife::detail::philox {

using block = std::array<std::uint32_t, 4>;
using key = std::array<std::uint32_t, 2>;

inline constexpr int rounds = 10;
inline constexpr key multipliers{0xd2511f53, 0xcd9e8d57};
inline constexpr key key_steps{0x9e3779b9, 0xbb67ae85};

constexpr std::uint32_t low_half(std::uint64_t bits) { return static_cast<std::uint32_t>(bits); }
constexpr std::uint32_t high_half(std::uint64_t bits) { return static_cast<std::uint32_t>(bits >> 32); }

constexpr block generate(block counter, key secret) {
  for (int round = 0; round < rounds; ++round) {
    const std::uint64_t first = std::uint64_t{multipliers[0]} * counter[0];
    const std::uint64_t second = std::uint64_t{multipliers[1]} * counter[2];
    counter = {high_half(second) ^ counter[1] ^ secret[0], low_half(second), high_half(first) ^ counter[3] ^ secret[1],
               low_half(first)};
    secret = {secret[0] + key_steps[0], secret[1] + key_steps[1]};
  }
  return counter;
}

}  // namespace topolife::detail::philox

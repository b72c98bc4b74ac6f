#include "base/random/ars.hpp"

#include <bit>

namespace topolife::detail::ars {
namespace {

static_assert(std::endian::native == std::endian::little, "a block's bytes are taken to be in order");

/// Four columns of four bytes.
using square = std::array<std::uint8_t, 16>;

/// Multiplies by 2 in AES's field of 256 elements.
constexpr std::uint8_t doubled(std::uint8_t value) {
  return static_cast<std::uint8_t>(value << 1 ^ (value < 128 ? 0 : 0x1b));
}

/// AES's substitution: the inverse in that field, and then an affine map. The powers of 3 run through the field.
constexpr std::array<std::uint8_t, 256> substitutes = [] {
  std::array<std::uint8_t, 255> powers{1};
  for (std::size_t k = 1; k < powers.size(); ++k) powers[k] = doubled(powers[k - 1]) ^ powers[k - 1];
  std::array<std::uint8_t, 256> table{};
  table.fill(0x63);
  for (std::size_t k = 0; k < powers.size(); ++k) {
    const std::uint8_t inverse = powers[(powers.size() - k) % powers.size()];
    for (int turn = 0; turn < 5; ++turn) table[powers[k]] ^= std::rotl(inverse, turn);
  }
  return table;
}();

/// Substitutes each byte, and moves row r by r columns.
square substituted(const square& bytes) {
  square result{};
  for (std::size_t k = 0; k < bytes.size(); ++k) result[k] = substitutes[bytes[(k + (4 * (k % 4))) % 16]];
  return result;
}

square with_columns_mixed(const square& bytes) {
  square result{};
  for (std::size_t k = 0; k < bytes.size(); ++k) {
    const auto below = [&](std::size_t rows) { return bytes[(k / 4 * 4) + ((k + rows) % 4)]; };
    result[k] = doubled(below(0) ^ below(1)) ^ below(1) ^ below(2) ^ below(3);
  }
  return result;
}

}  // namespace

block generate(block counter, block key, int strength) {
  for (int round = 1; round <= strength; ++round, key = next_key(key)) {
    const square bytes = substituted(std::bit_cast<square>(block{counter[0] ^ key[0], counter[1] ^ key[1]}));
    counter = std::bit_cast<block>(round < strength ? with_columns_mixed(bytes) : bytes);
  }
  return {counter[0] ^ key[0], counter[1] ^ key[1]};
}

}  // namespace topolife::detail::ars

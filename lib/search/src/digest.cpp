#include "digest.hpp"

#include <openssl/sha.h>

namespace topolife::detail {

std::array<std::uint8_t, 32> sha256(std::string_view bytes) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return digest;
}

std::string short_digest(std::string_view bytes) {
  const std::array<std::uint8_t, 32> digest = sha256(bytes);
  std::string text;
  for (std::size_t bit = 0; bit < 80; bit += 5) {
    const unsigned two_bytes = unsigned{digest.at(bit / 8)} << 8 | digest.at((bit / 8) + 1);
    text += "0123456789abcdefghijklmnopqrstuv"[two_bytes >> (11 - (bit % 8)) & 31];
  }
  return text;
}

}  // namespace topolife::detail

#include "digest.hpp"

#include <topolife/error.hpp>

#include <openssl/evp.h>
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

std::string md5_in_hex(std::string_view bytes) {
  std::array<std::uint8_t, 16> digest{};
  if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, EVP_md5(), nullptr) == 0)
    throw error("a gun cannot be named, since this system's OpenSSL does not offer MD5");
  std::string text;
  for (const unsigned byte : digest) text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return text;
}

}  // namespace topolife::detail

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace topolife::detail {

std::array<std::uint8_t, 32> sha256(std::string_view bytes);

/// The first 80 bits of that, in base 32.
std::string short_digest(std::string_view bytes);

/// Only since the codes of growth have it.
std::string md5_in_hex(std::string_view bytes);

}  // namespace topolife::detail

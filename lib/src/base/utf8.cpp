#include "base/utf8.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <clocale>
#include <cwchar>

namespace topolife::detail {
namespace {

constexpr std::array<char32_t, 5> first_of_length{0, 0, 0x80, 0x800, 0x10000};

/// wcwidth needs a UTF-8 locale, and a library must not change the program's.
std::size_t columns_of(char32_t value) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (value < 0x80 || utf8 == nullptr) return 1;
  const locale_t previous = uselocale(utf8);
  const int width = wcwidth(static_cast<wchar_t>(value));
  uselocale(previous);
  return width < 0 ? 1 : static_cast<std::size_t>(width);
}

}  // namespace

std::optional<code_point> first_code_point(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return code_point{lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;

  char32_t value = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    value = value << 6 | static_cast<char32_t>(byte & 0x3f);
  }
  const bool is_surrogate = value >= 0xd800 && value < 0xe000;
  if (value < first_of_length[bytes] || value > 0x10ffff || is_surrogate) return std::nullopt;
  return code_point{value, bytes};
}

void append_utf8(char32_t value, std::string& out) {
  const auto bytes = std::ranges::upper_bound(first_of_length, value) - first_of_length.begin() - 1;
  const char32_t marker = bytes == 1 ? 0 : 0xff00U >> bytes;
  out += static_cast<char>(marker | value >> (6 * (bytes - 1)));
  for (auto later = bytes - 2; later >= 0; --later) out += static_cast<char>(0x80 | (value >> (6 * later) & 0x3f));
}

std::optional<std::size_t> columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const std::optional<code_point> next = first_code_point(text);
    if (!next || is_control(next->value)) return std::nullopt;
    columns += columns_of(next->value);
    text.remove_prefix(next->bytes);
  }
  return columns;
}

}  // namespace topolife::detail

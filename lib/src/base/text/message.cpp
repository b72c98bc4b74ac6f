#include "base/text/message.hpp"

#include "base/text/utf8.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace topolife::detail {

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const std::size_t bytes = printable_bytes(text);
    const auto first = static_cast<unsigned char>(text[0]);
    result += bytes != 0 ? text.substr(0, bytes) : concat("\\x", digits[first / 16], digits[first % 16]);
    text.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  return concat('"', printable(text.substr(0, longest)), text.size() > longest ? "..." : "", '"');
}

std::string spell_real(double number) {
  // A whole number is spelt in full, though 1e+05 is shorter.
  if (std::abs(number) < 1e15 && number == std::trunc(number)) return std::to_string(static_cast<long long>(number));
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string counted(long long number, std::string_view noun) {
  return concat(number, ' ', noun, number == 1 ? "" : "s");
}

}  // namespace topolife::detail

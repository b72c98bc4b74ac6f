#include "base/message.hpp"

#include "base/utf8.hpp"

namespace topolife::detail {

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const std::optional<code_point> next = first_code_point(text);
    const std::string_view bytes = text.substr(0, next ? next->bytes : 1);
    if (next && !is_control(next->value)) {
      result += bytes;
    } else {
      for (const char byte : bytes) {
        const auto value = static_cast<unsigned char>(byte);
        result += concat("\\x", digits[value / 16], digits[value % 16]);
      }
    }
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  return concat('"', printable(text.substr(0, longest)), text.size() > longest ? "..." : "", '"');
}

std::string counted(long long number, std::string_view noun) {
  return concat(number, ' ', noun, number == 1 ? "" : "s");
}

}  // namespace topolife::detail

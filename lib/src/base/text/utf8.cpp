#include "base/text/utf8.hpp"

#include "base/text/message.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <cwchar>
#include <memory>

namespace topolife::detail {
namespace {

struct character {
  std::size_t bytes;
  std::size_t columns;
};

/// Unicode's marks that change the direction of text, and its separators of lines, can make a message read as another.
bool rearranges_text(wchar_t value) {
  return value == 0x061c || value == 0x200e || value == 0x200f || (value >= 0x2028 && value <= 0x202e) ||
         (value >= 0x2066 && value <= 0x2069);
}

/// Nothing for a control character, or for what is not UTF-8.
std::optional<character> first_character(std::string_view text) {
  if (text[0] >= ' ' && text[0] <= '~') return character{1, 1};
  // These calls need a UTF-8 locale, and a library must not change the program's.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::mbstate_t state{};
  wchar_t value = 0;
  const std::size_t bytes = std::mbrtowc(&value, text.data(), text.size(), &state);
  const int width = wcwidth(value);
  uselocale(previous);
  if (bytes > 4 || value < 0xa0 || value > 0x10ffff || rearranges_text(value)) return std::nullopt;
  return character{bytes, width < 0 ? 1 : static_cast<std::size_t>(width)};
}

}  // namespace

std::optional<std::string> converted(std::string_view text, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail("this system cannot convert text from ", from);
  const std::unique_ptr<void, decltype(&iconv_close)> closer(converter, iconv_close);
  std::string result;
  char* in = const_cast<char*>(text.data());  // It is only read.
  for (std::size_t in_left = text.size(); in_left > 0;) {
    std::array<char, 1 << 14> block;
    char* out = block.data();
    std::size_t out_left = block.size();
    if (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && errno != E2BIG)
      return std::nullopt;
    result.append(block.data(), out);
  }
  return result;
}

std::size_t printable_bytes(std::string_view text) { return first_character(text).value_or(character{}).bytes; }

std::optional<std::size_t> columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const std::optional<character> next = first_character(text);
    if (!next) return std::nullopt;
    columns += next->columns;
    text.remove_prefix(next->bytes);
  }
  return columns;
}

}  // namespace topolife::detail

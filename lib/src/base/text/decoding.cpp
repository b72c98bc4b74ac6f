// The one place where bytes become text.
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <utility>

namespace topolife::detail {

namespace {

/// In place, so `to` must be no longer than `from`.
void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::size_t kept = text.find(from);
  if (kept == std::string::npos) return;
  for (std::string_view rest = std::string_view(text).substr(kept); !rest.empty();) {
    if (consume(rest, from)) {
      kept += to.copy(&text[kept], to.size());
    } else {
      text[kept++] = rest.front();
      rest.remove_prefix(1);
    }
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    std::optional<std::string> text = converted(bytes, "UTF-16");
    if (!text) fail("this text in UTF-16 is damaged, or is cut short");
    bytes = *std::move(text);
  }
  if (bytes.find('\0') != std::string::npos)
    fail("this is not a text file, or it is in UTF-16 with no byte order mark");
  replace_all(bytes, "\ufeff", "");
  replace_all(bytes, "\u00a0", " ");
  // Text that went through Windows twice has two carriage returns.
  for (const std::string_view line_end : {"\r\r\n", "\r\n", "\r"}) replace_all(bytes, line_end, "\n");
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // DOS marked the end of a file.
  return bytes;
}

}  // namespace topolife::detail

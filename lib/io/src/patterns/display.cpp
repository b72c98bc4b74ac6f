// Our own display, read back as a box.
#include "display/bordered_text.hpp"
#include "patterns/formats.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

bool looks_like_display(const glimpse& seen) {
  if (seen.data.empty()) return false;
  const auto has_side = [](std::string_view line) { return line.starts_with('|'); };
  const std::string_view top = seen.data.front();
  const bool has_border = has_side(top) || (top.starts_with("+-") && std::ranges::any_of(seen.data, has_side));
  return has_border || (seen.hashed.empty() && seen.data_consists_of("* "));
}

pattern read_display(const shared_text& text) {
  // Borders show where the picture begins, so an indent before them is only that.
  std::string picture = *text;
  if (const std::string_view content = trimmed(*text); content.starts_with('|') || content.starts_with('+')) {
    picture.clear();
    for (line_reader lines(content); lines.next();) picture += concat(trimmed(lines.line()), '\n');
  }
  const auto drawn = std::make_shared<const drawn_box>(read_bordered_text(picture));

  const auto state_at = [drawn, box = box_of_size(drawn->lengths)](const any_point& cell) -> any_state {
    return drawn->is_alive[index_in(box, cell)] ? 1 : 0;
  };
  pattern file = pattern_of_box(drawn->lengths, state_at);
  file.bare_format = file_format::text;
  file.header.topology = "box:" + joined(drawn->lengths, "x");
  return file;
}

}  // namespace topolife::detail

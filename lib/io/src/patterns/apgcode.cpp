// Catagolue's names for objects. After the underscore, each character is a column of five cells with the top one in
// the lowest bit; w, x and y stand for blank columns, and z starts the next five rows.
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"

namespace topolife::detail {

bool has_apgcode_marker(const glimpse& seen) {
  if (seen.data.empty()) return false;
  const std::string_view line = seen.data.front();
  const std::string kind = lower_case(line.substr(0, 2));
  const std::size_t underscore = line.find('_');
  return underscore != std::string_view::npos && underscore > 2 &&
         (kind == "xs" || kind == "xp" || kind == "xq" || kind == "yl" || kind == "zz") &&
         consists_of(line.substr(2, underscore - 2), "0123456789");
}

pattern read_apgcode(const shared_text& text) {
  line_reader lines(*text);
  const std::string_view code = next_data_line(lines, "#");
  constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
  constexpr std::size_t rows = 5;
  const std::string lower = lower_case(code);
  if (!lower.starts_with('x')) lines.refuse(quote(code), " names a growing pattern, and does not hold its cells");
  const std::string columns = lower.substr(lower.find('_') + 1);
  if (columns.empty() || !consists_of(columns, digits)) {
    lines.refuse("after its underscore, an apgcode has only digits and letters, but this is ", quote(code));
  }

  pattern file;
  file.header.about.name = lower;
  file.follows_golly = false;
  file.for_each_run = [columns, digits, line = lines.number()](const run_visitor& visit) {
    point<2> column;
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const char c = columns[at];
      if (c == 'z') {
        column = {0, column[1] + coordinate{rows}};
      } else if (c == 'y') {
        if (++at == columns.size()) fail("line ", line, ": the apgcode ends in a y, so it was cut short");
        column[0] += 4 + static_cast<coordinate>(digits.find(columns[at]));
      } else if (c == 'w' || c == 'x') {
        column[0] += c == 'w' ? 2 : 3;
      } else {
        for (std::size_t row = 0; row < rows; ++row) {
          if ((digits.find(c) >> row & 1) != 0) visit({column + point{0, row}, 1, 1, line});
        }
        ++column[0];
      }
    }
  };
  while (!next_data_line(lines, "#").empty()) {
    warn_left_out(lines, "only the first apgcode is read", file);
    file.has_unread_cells = true;
  }
  return file;
}

}  // namespace topolife::detail

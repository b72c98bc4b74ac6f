#pragma once

#include <topolife/memory.hpp>

#include <string_view>
#include <vector>

namespace topolife::detail {

/// The start of a text, which is what its format is told by. The lines are trimmed, and none is blank.
struct glimpse {
  explicit glimpse(std::string_view whole);

  /// Whether a line in `hashed` starts so, in any case.
  bool has_tag(std::string_view lower_tag) const;
  bool data_consists_of(std::string_view characters) const;

  std::string_view text;
  std::string_view first;
  /// The first few lines that do not start with "#", and the number of the first of them.
  std::vector<std::string_view> data;
  std::size_t data_line = 0;
  /// The lines before and among those that do.
  budgeted_vector<std::string_view> hashed{"the file's comments"};
};

}  // namespace topolife::detail

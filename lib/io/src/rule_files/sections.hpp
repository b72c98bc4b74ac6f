#pragma once

#include "bytes/fields.hpp"
#include "tables/looked_up_rule.hpp"

#include <array>
#include <vector>

// The sections of one of Golly's rule files. Each reader starts after its heading, and stops at the next or the end.
namespace topolife::detail {

struct section_rule {
  /// It has no name yet.
  looked_up_rule rule;
  stencil neighbours;
};

section_rule read_table_section(line_reader lines);
section_rule read_tree_section(line_reader lines);

/// Moves to the section's next line that has more than a comment, and gives that part of it; empty at the end.
std::string_view next_in_section(line_reader& lines);

}  // namespace topolife::detail

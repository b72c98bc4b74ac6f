#pragma once

#include "bytes/fields.hpp"
#include "rule_files/rule_file.hpp"

// The sections of one of Golly's rule files. Each reader starts after its heading, and stops at the next or the end.
namespace topolife::detail {

/// These give only the rule, which has no name yet, and its neighbours.
rule_file read_table_section(line_reader lines);
rule_file read_tree_section(line_reader lines);

/// Moves to the section's next line that has more than a comment, and gives that part of it; empty at the end.
std::string_view next_in_section(line_reader& lines);

}  // namespace topolife::detail

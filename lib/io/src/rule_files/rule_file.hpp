#pragma once

#include <topolife/io/table_rule.hpp>

#include "tables/looked_up_rule.hpp"

#include <filesystem>
#include <string_view>

namespace topolife::detail {

struct rule_file {
  looked_up_rule rule;
  stencil neighbours;
  std::vector<std::array<std::uint8_t, 3>> colours{};
  /// As much of the file as gives all this again, under this name.
  std::string text{};
  /// Where that came from, if not from a stream or a pattern.
  std::vector<std::filesystem::path> paths{};
};

using rule_file_ptr = std::shared_ptr<const rule_file>;

/// Those that a rule and its parts were read from, which a saved world must take along.
std::vector<rule_file_ptr> rule_files_of(const any_rule& rule);

/// The name on the "@RULE" line; empty if there is none.
std::string_view stated_rule_name(std::string_view text);

/// The heading and the lines of the first section of that name; empty if there is none.
std::string_view section_of(std::string_view text, std::string_view heading);

/// Null if the file has neither a table nor a tree. Errors give the line.
rule_file_ptr parse_rule_file(std::string_view text, std::string_view name,
                              std::vector<std::filesystem::path> paths = {});

}  // namespace topolife::detail

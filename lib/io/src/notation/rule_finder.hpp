#pragma once

#include "rule_files/rule_file.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace topolife::detail {

/// Where the rule files that a string names are looked for. One that is made with no arguments finds none.
struct rule_finder {
  /// Those that have been read already.
  std::vector<rule_file_ptr> known{};
  /// The text of those that came inside a pattern file.
  std::string embedded{};
  std::vector<std::filesystem::path> own_folders{};
  std::vector<std::filesystem::path> golly_folders{};
  /// A name that ends in ".rule" is a path. This is never so for a name that came from a file.
  bool takes_paths = false;

  /// Each of these gives null if it finds none. A name never leads out of a folder.
  rule_file_ptr find_given(std::string_view name) const;
  static rule_file_ptr find_in(const std::vector<std::filesystem::path>& folders, std::string_view name);

  /// Says where a name was looked for in vain.
  std::string places_tried(std::string_view name) const;
};

/// Where Golly keeps a user's rules, and where it installs its own.
std::vector<std::filesystem::path> usual_golly_folders();

}  // namespace topolife::detail

#pragma once

#include <topolife/io/notation.hpp>

#include "notation/rule_finder.hpp"
#include "notation/topology_string.hpp"
#include "patterns/pattern.hpp"

namespace topolife::detail {

struct resolved_setting {
  setting value;
  /// The topology is a Golly grid, so a pattern is placed as Golly would place it.
  bool is_golly_grid;
  /// The topology is the one that the file names.
  bool is_files_own;
};

/// What may be opened, and how.
struct file_access {
  rule_finder rules{.golly_folders = usual_golly_folders()};
  std::string graph_format{};
  bool opens_named_files = true;
  pattern_reading pattern_format = pattern_reading::unsaid;
  /// The pattern has the topolife line.
  bool is_own_file = false;
  /// Opens a graph or a mesh that the pattern names, and the user does not.
  std::function<any_space(const topology_request&, std::vector<std::string>& warnings)> open_named_topology{};
};

/// The caller's own rule may then be a path.
file_access access_under(const reading_options& options);

/// `flags` win over `file`. `dimensions` is how many the file's cells have, or 0 if there are none.
resolved_setting resolve(const notation& flags, const notation& file, std::size_t dimensions, file_access files);

/// The rule that a file names, or the default, on a topology that the file did not choose.
any_rule rule_read_for(const any_space& topology, std::string_view text, const rule_finder& tables);

}  // namespace topolife::detail

#pragma once

#include <topolife/rules/notation.hpp>

namespace topolife::detail {

struct resolved_setting {
  setting value;
  /// The topology is a Golly grid, so a pattern is placed as Golly would place it.
  bool is_golly_grid;
  /// The topology is the one that the file names.
  bool is_files_own;
};

/// `flags` win over `file`. `dimensions` is how many the file's cells have, or 0 if there are none.
resolved_setting resolve(const notation& flags, const notation& file, std::size_t dimensions);

}  // namespace topolife::detail

#pragma once

#include <topolife/io/notation.hpp>
#include <topolife/search/census.hpp>

#include "command/running/crew.hpp"

#include <string>

namespace command {

/// What `topolife census` was asked to do.
struct census_request {
  topolife::notation words;
  topolife::reading_options reading;
  topolife::search::soup_options soups;
  bool prints_each = false;
  bool json = false;
  std::string output;
  /// The code of the one kind to save.
  std::string kind;
  /// The file that keeps the counts, and the seconds between saves to it.
  std::string resume;
  double checkpoint = 60;
};

/// Gives the exit status.
int take_census(const census_request& wanted, const crew& processes);

}  // namespace command

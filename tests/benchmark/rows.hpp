#pragma once

#include "measure.hpp"

#include <string>
#include <vector>

namespace benchmark {

struct row {
  std::string name;
  side ours;
  std::string baseline_name;
  side baseline;
  /// The baseline is topolife too, so the row shows a cost or a gain within it.
  bool is_internal = false;
};

struct golly {
  std::string program = "bgolly";
  std::string patterns = "/usr/share/golly/Patterns";
};

std::vector<row> all_rows(const golly& peer);

void add_own_code_rows(std::vector<row>& table);
void add_model_rows(std::vector<row>& table);
void add_value_rows(std::vector<row>& table);
void add_composing_rows(std::vector<row>& table);
void add_soup_rows(std::vector<row>& table);
void add_cliff_rows(std::vector<row>& table);
void add_rank_rows(std::vector<row>& table);

}  // namespace benchmark

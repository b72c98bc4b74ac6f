#pragma once

#include "rows.hpp"

#include <span>
#include <string>

namespace benchmark {

struct result {
  const row* workload;
  measurement ours;
  measurement baseline;

  double ratio() const { return baseline.seconds / ours.seconds; }
};

std::string table_heading();
std::string table_line(const result& one);
std::string json_line(const result& one);

/// An SVG bar for each row whose baseline is not topolife itself, on a logarithmic scale.
std::string chart(std::span<const result> results);

}  // namespace benchmark

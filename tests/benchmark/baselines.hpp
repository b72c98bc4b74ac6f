#pragma once

#include <topolife/rules/files.hpp>
#include <topolife/rules/life_like.hpp>

#include "rows.hpp"

#include <string>

namespace benchmark {

/// The time that bgolly takes to advance a file, less the time that it takes to load it.
measurement run_bgolly(const std::string& program, const std::string& algorithm, const std::string& file,
                       std::int64_t steps);

/// A byte a cell, and a list of neighbours for each.
measurement run_adjacency_loop(const topolife::any_world& start, const topolife::rules::life_like& rule, int steps);

/// As NumPy would: Moore sums on a torus, an axis at a time over whole arrays.
measurement run_separable_sums(const topolife::any_world& start, const topolife::rules::life_like& rule, int steps);

}  // namespace benchmark

#pragma once

#include <topolife/rules/life_like.hpp>

#include "measure.hpp"

#include <string>

namespace benchmark {

/// The text as one word of a command.
std::string for_shell(const std::string& text);

/// What a command of the shell prints.
std::string output_of(const std::string& command);

/// The time that bgolly takes to advance a file, less the time that it takes to load it.
measurement run_bgolly(const std::string& program, const std::string& algorithm, const std::string& file,
                       std::int64_t steps);

/// The rest hold a byte a cell.
using plain_baseline = measurement (*)(const topolife::any_world&, const topolife::rules::life_like&, int steps);

/// A list of neighbours for each cell.
measurement run_adjacency_loop(const topolife::any_world& start, const topolife::rules::life_like& rule, int steps);

/// As NumPy would: Moore sums on a torus, an axis at a time over whole arrays.
measurement run_separable_sums(const topolife::any_world& start, const topolife::rules::life_like& rule, int steps);

/// Any bounded lattice in two dimensions: a padded array, and a vectorised sum of rows for each offset.
measurement run_padded_array(const topolife::any_world& start, const topolife::rules::life_like& rule, int steps);

}  // namespace benchmark

#pragma once

#include <topolife/lattice.hpp>

#include "bits/plane.hpp"
#include "rule/rule_table.hpp"

namespace topolife::detail {

/// Whether a table and a stencil are Conway's, however they were written.
bool is_conway(const lattice& grid, const rule_table& table);

/// Steps `rows` rows of a folded plane, each `pitch` words long, reading the rows just before and after them too. Up to
/// a vector of words past the last row are overwritten.
void step_life(const word* from, word* to, std::size_t pitch, std::size_t rows);

/// Steps words that are each a row of 64 cells, reading the words just before and after them too. The cells at the two
/// ends of a row come out wrong. `count` is a multiple of `vector_words`.
void step_life_rows(const word* from, word* to, std::size_t count);

}  // namespace topolife::detail

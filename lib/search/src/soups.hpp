#pragma once

#include <topolife/search/census.hpp>

#include "cell_list.hpp"

namespace topolife::detail {

void require_soup_options(const any_space& where, const search::soup_options& options);

/// Whether, on a finite topology, it is just a `soup` of all the cells.
bool is_plain_soup(const search::soup_options& options);

cell_list cells_of_soup(const any_space& where, const search::soup_options& options, std::uint64_t seed);

}  // namespace topolife::detail

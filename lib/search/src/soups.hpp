#pragma once

#include <topolife/search/census.hpp>

namespace topolife::detail {

void require_soup_options(const search::soup_options& options);

}  // namespace topolife::detail

#pragma once

#include <topolife/detail/shared_list.hpp>
#include <topolife/point.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {

/// The live cells of a drawing whose top-left corner is at `corner`. `*`, `O`, `o`, `X` and `#` are alive; a space,
/// `.` and `_` are dead. Any other character, or rows of unequal length, is an error.
detail::shared_list<point<2>> picture(const std::vector<std::string>& rows, point<2> corner = {});
detail::shared_list<point<2>> picture(std::initializer_list<std::string_view> rows, point<2> corner = {});

}  // namespace topolife

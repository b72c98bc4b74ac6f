#pragma once

#include <string>
#include <string_view>

/// Whether the parser of that name accepts the text. Throws if it does anything but accept or refuse it properly.
bool is_accepted(std::string_view parser, const std::string& text);

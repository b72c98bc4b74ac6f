#pragma once

#include <topolife/io/files.hpp>

#include <string>

namespace command {

bool can_hold(topolife::file_format format, const topolife::document& contents);

/// Saves a world beside `output`, in a format that holds it and under a name that is free. Gives what to add to the
/// error that made this necessary.
std::string rescue(const std::string& output, const topolife::document& contents);

}  // namespace command

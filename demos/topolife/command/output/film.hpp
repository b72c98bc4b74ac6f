#pragma once

#include <topolife/io/files.hpp>
#include <topolife/pictures/images.hpp>

#include "command/options/request.hpp"

namespace command {

/// The kind of picture that --format or the output's name asks for, if either does.
std::optional<topolife::pictures::image_format> image_format_of(const request& wanted);

/// An empty recording in the style asked for. Throws now if no picture of `start` could be made later.
topolife::pictures::recording start_film(const request& wanted, const topolife::document& start);

/// The most worlds on the way that the picture has a use for, unless --every says which; zero if only the last.
std::int64_t frames_wanted(const request& wanted, const topolife::any_world& start);

}  // namespace command

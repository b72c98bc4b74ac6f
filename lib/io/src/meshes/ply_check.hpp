#pragma once

#include <string_view>

namespace topolife::detail {

/// Throws unless a PLY file has just what its header says. Assimp takes that on trust: it makes room for any count, and
/// reads past the end of a file that was cut short.
void require_whole_ply(std::string_view bytes);

}  // namespace topolife::detail

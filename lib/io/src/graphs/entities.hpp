#pragma once

#include <string>
#include <string_view>

namespace topolife::detail {

/// In UTF-8, with the characters that "&#252;", "&#xFC;" and "&uuml;" stand for. The names are those of XML and of
/// Latin-1, which GML allows. Any other "&" is itself.
std::string without_entities(std::string_view text);

/// The first that has the form of an entity and that `without_entities` leaves as it is; empty if there is none.
std::string_view unknown_entity_in(std::string_view text);

}  // namespace topolife::detail

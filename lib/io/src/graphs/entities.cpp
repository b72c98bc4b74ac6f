#include "graphs/entities.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>

namespace topolife::detail {
namespace {

std::optional<std::uint32_t> code_of_entity_named(std::string_view name) {
  static const std::map<std::string_view, std::uint32_t> of_xml{
      {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
  constexpr std::uint32_t first_of_latin_1 = 160;
  static const std::vector<std::string_view> of_latin_1 = words_of(
      "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute "
      "micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring "
      "AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml "
      "times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil "
      "egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash "
      "ugrave uacute ucirc uuml yacute thorn yuml ");
  if (of_xml.contains(name)) return of_xml.at(name);
  const auto found = std::ranges::find(of_latin_1, name);
  if (found == of_latin_1.end()) return std::nullopt;
  return first_of_latin_1 + static_cast<std::uint32_t>(found - of_latin_1.begin());
}

/// Of what stands between "&" and ";".
std::optional<std::uint32_t> code_of_entity(std::string_view entity) {
  if (!consume(entity, "#")) return code_of_entity_named(entity);
  const int base = consume(entity, "x") || consume(entity, "X") ? 16 : 10;
  std::uint32_t code = 0;
  const bool is_number = std::from_chars(entity.begin(), entity.end(), code, base).ptr == entity.end();
  return is_number && code != 0 && code <= 0x10FFFF ? std::optional(code) : std::nullopt;
}

std::optional<std::string> character_of_entity(std::string_view entity) {
  const std::optional<std::uint32_t> code = code_of_entity(entity);
  if (!code) return std::nullopt;
  std::string bytes;
  for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(*code >> shift);
  return converted(bytes, "UTF-32LE");
}

}  // namespace

std::string without_entities(std::string_view text) {
  constexpr std::size_t longest_entity = 12;
  std::string plain;
  while (!text.empty()) {
    const std::size_t end = text.starts_with('&') ? text.substr(0, longest_entity).find(';') : std::string_view::npos;
    if (const auto character =
            end == std::string_view::npos ? std::nullopt : character_of_entity(text.substr(1, end - 1))) {
      plain += *character;
      text.remove_prefix(end + 1);
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

std::string_view unknown_entity_in(std::string_view text) {
  constexpr std::string_view of_a_name = "#0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  for (std::size_t start = text.find('&'); start != std::string_view::npos; start = text.find('&', start + 1)) {
    const std::size_t end = text.find_first_not_of(of_a_name, start + 1);
    if (end == std::string_view::npos || end == start + 1 || text[end] != ';') continue;
    const std::string_view entity = text.substr(start, end + 1 - start);
    if (without_entities(entity) == entity) return entity;
  }
  return {};
}

}  // namespace topolife::detail

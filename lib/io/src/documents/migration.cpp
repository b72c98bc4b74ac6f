#include "documents/migration.hpp"

#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "notation/rule_string.hpp"

namespace topolife::detail {
namespace {

/// Version 1 has the entries of a hexagonal MAP string in reading order, and version 2 in Golly's.
std::string rule_from_version_1(std::string_view text) {
  const std::string_view body = text.substr(0, text.find(':'));
  try {
    const std::optional<rules::map_rule> misread = read_map_rule(trimmed(body));
    if (misread && misread->cells() == rules::map_rule::shape::hexagonal) {
      return concat(with_rows_exchanged(*misread).name(), text.substr(body.size()));
    }
  } catch (const error&) {
    return std::string(text);  // It is refused later, unless another rule takes its place.
  }
  return std::string(text);
}

}  // namespace

void migrate(pattern_header& header) {
  if (header.version == 1) header.rule = rule_from_version_1(header.rule);
}

}  // namespace topolife::detail

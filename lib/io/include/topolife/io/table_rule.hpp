#pragma once

#include <topolife/rule.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

namespace topolife::detail {
struct rule_file;
}  // namespace topolife::detail

namespace topolife::rules {

/// A rule from one of Golly's rule files. A world that is saved under it takes the file's text along.
class table_rule {
 public:
  /// Make the topology with this, or with any stencil that has all of it.
  const stencil& neighbours() const;

  /// The red, green and blue of each state; empty if the file gives no colours.
  const std::vector<std::array<std::uint8_t, 3>>& colours() const;

  /// Throws unless the topology is a plane, glued or not, with those neighbours. A table of one dimension also takes a
  /// line.
  any_rule on(const any_space& where) const;
  rule_traits traits() const;
  std::string name() const;

 private:
  friend detail::access;
  table_rule(detail::access::from_data /*tag*/, std::shared_ptr<const detail::rule_file> data)
      : data_(std::move(data)) {}

  std::shared_ptr<const detail::rule_file> data_;
};

/// The first `@TABLE` or `@TREE` of a ".rule" file, with its `@COLORS`. A bare table or tree is read too.
table_rule read_rule(const std::filesystem::path& file);
table_rule read_rule(std::istream& in);

}  // namespace topolife::rules

template <>
inline constexpr bool topolife::detail::is_fixed_rule<topolife::rules::table_rule> = true;

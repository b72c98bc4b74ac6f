#include <topolife/rules/wolfram.hpp>

#include "arrangements.hpp"
#include "base/text/message.hpp"

namespace topolife::rules {
namespace {

struct elementary {
  int number;
  bool is_row_by_row;

  bool operator()(bool self, const neighbourhood<bool>& around) const {
    if (!is_row_by_row) return lives(around.at({-1}), self, around.at({1}));
    return self || lives(around.at({-1, -1}), around.at({0, -1}), around.at({1, -1}));
  }
  bool lives(bool left, bool middle, bool right) const {
    return (number >> ((left ? 4 : 0) + (middle ? 2 : 0) + (right ? 1 : 0)) & 1) != 0;
  }
  std::string name() const { return wolfram(number).name(); }
};

}  // namespace

wolfram::wolfram(int number) : number_(number) {
  if (number < 0 || number > 255) detail::fail("Wolfram's rules run from 0 to 255, and there is no ", number);
}

any_rule wolfram::on(const any_space& where) const {
  const auto& grid = where.lattice();
  const bool is_plane = grid && grid->dimensions() == 2;
  detail::require_offsets(where,
                          is_plane ? detail::offsets_of(map_rule::shape::moore) : std::vector<any_point>{{-1}, {1}},
                          name(), "a line or a plane with Moore neighbours of radius 1");
  return detail::fixed_rule(elementary{number_, is_plane});
}

std::string wolfram::name() const { return detail::concat('W', number_); }

}  // namespace topolife::rules

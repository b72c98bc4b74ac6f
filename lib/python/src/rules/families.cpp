// The bundled rules.
#include <topolife/rules.hpp>

#include "rules/native_rule.hpp"
#include "values.hpp"

#include <nanobind/stl/array.h>

namespace topolife::python {
namespace {

using count_ranges = std::vector<std::pair<int, int>>;

rules::counts to_counts(const count_ranges& ranges) {
  rules::counts all;
  for (const auto& [fewest, most] : ranges) all = all | rules::between(fewest, most);
  return all;
}

native_rule counting(const count_ranges& born, const count_ranges& stay, int states,
                     const std::optional<stencil>& neighbours) {
  const rules::life_like rule(to_counts(born), to_counts(stay));
  if (neighbours) return native_rule(rules::larger_than_life(*neighbours, rule, states));
  return states == 2 ? native_rule(rule) : native_rule(rules::decaying(rule, states));
}

native_rule scaled(std::size_t dimensions, const std::array<std::optional<int>, 4>& bounds) {
  return native_rule(rules::scaled(dimensions, {bounds[0], bounds[1], bounds[2], bounds[3]}));
}

native_rule from_table(int shape, const std::vector<bool>& lives, int states) {
  const auto entry = [&lives](unsigned arrangement) { return lives.at(arrangement); };
  return native_rule(rules::map_rule(static_cast<rules::map_rule::shape>(shape), entry, states));
}

rules::lenia_parameters to_parameters(nb::handle given) {
  return {.radius = nb::cast<double>(given.attr("radius")),
          .steps = nb::cast<double>(given.attr("steps")),
          .rings = nb::cast<std::vector<double>>(given.attr("rings")),
          .centre = nb::cast<double>(given.attr("centre")),
          .width = nb::cast<double>(given.attr("width")),
          .core = static_cast<rules::lenia_core>(nb::cast<int>(given.attr("_core"))),
          .growth = static_cast<rules::lenia_growth>(nb::cast<int>(given.attr("_growth")))};
}

void bind_lenia(nb::module_& module) {
  using lenia = rules::lenia<double>;
  const auto as_rule = [](const lenia& rule, bool is_single) {
    return is_single ? native_rule(rules::lenia<float>(rule.parameters())) : native_rule(rule);
  };
  nb::class_<lenia>(module, "Lenia")
      .def("rule", as_rule)
      .def("height_at", &lenia::height_at)
      .def("on_squares", nb::overload_cast<std::size_t>(&lenia::neighbours, nb::const_), in_library())
      .def("on_tiles", nb::overload_cast<const stencil&>(&lenia::neighbours, nb::const_), in_library());
  module.def("lenia", [](nb::handle parameters) { return lenia(to_parameters(parameters)); });
}

}  // namespace

void bind_families(nb::module_& module) {
  module.def("parse_rule", [](std::string_view text) { return native_rule(parse_rule(text)); }, in_library());
  module.def("by_default", [] { return native_rule(rules::by_default); });
  module.def("counting", counting);
  module.def("scaled", scaled);
  module.def("map_rule", from_table);
  module.def("isotropic", [](std::string_view born, std::string_view stay, int states) {
    return native_rule(rules::isotropic(born, stay, states));
  });
  module.def("wolfram", [](int number) { return native_rule(rules::wolfram(number)); });
  module.def("margolus", [](const std::array<int, 16>& table) { return native_rule(rules::margolus(table)); });
  const auto read_rule = [](const std::filesystem::path& file) {
    const rules::table_rule rule = rules::read_rule(file);
    return std::pair(native_rule(rule), rule.neighbours());
  };
  module.def("read_rule", read_rule, in_library());
  bind_lenia(module);
}

}  // namespace topolife::python

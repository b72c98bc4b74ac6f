#include <topolife/testing/laws.hpp>

#include "cells.hpp"
#include "module.hpp"

namespace topolife::python {
namespace {

/// The findings, as though no law were required or allowed; the cells checked; and whether those are a sample.
nb::tuple laws_of(const any_space& where, nb::handle form, const nb::list& starts, std::size_t sample) {
  const std::optional<any_cell> start = starts.empty() ? std::nullopt : std::optional(cell_form(form).adopt(starts[0]));
  const testing::law_options options{.sample = sample};
  const testing::law_report report = without_python(
      [&] { return start ? testing::check_laws_from(where, *start, options) : testing::check_laws(where, options); });
  const auto as_tuple = [](const testing::finding& found) {
    return nb::make_tuple(to_string(found.broken), found.is_failure, to_text(found.counterexample));
  };
  return nb::make_tuple(to_list(report.findings, as_tuple), report.cells_checked, report.is_sample);
}

}  // namespace

void bind_laws(nb::module_& module) { module.def("check_laws", laws_of); }

}  // namespace topolife::python

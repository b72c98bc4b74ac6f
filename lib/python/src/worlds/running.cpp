#include "rules/native_rule.hpp"
#include "worlds.hpp"

namespace topolife::python {
namespace {

/// `progress` must outlive them.
evolve_options options_of(std::string_view engine_name, unsigned threads, const maybe_object& progress) {
  evolve_options options{.engine = parse_engine(engine_name), .threads = threads};
  if (progress) {
    options.progress = [&progress](std::int64_t generation) { with_python([&] { (*progress)(generation); }); };
  }
  return options;
}

native_world evolved(const native_world& start, const native_rule& rule, std::int64_t steps,
                     std::string_view engine_name, unsigned threads, const maybe_object& progress) {
  return start.change(
      [&](const auto& w) { return w | evolve(rule.get(), steps, options_of(engine_name, threads, progress)); });
}

native_world stilled(const native_world& start, const native_rule& rule, std::int64_t limit,
                     std::string_view engine_name, unsigned threads, const maybe_object& progress) {
  return start.change(
      [&](const auto& w) { return w | until_still(rule.get(), limit, options_of(engine_name, threads, progress)); });
}

nb::object cycle_of(const native_world& start, const native_rule& rule, std::int64_t limit,
                    std::string_view engine_name, unsigned threads, const maybe_object& progress) {
  return from_cycle(start.ask(
      [&](const auto& w) { return find_cycle(w, rule.get(), limit, options_of(engine_name, threads, progress)); }));
}

std::pair<std::string_view, std::string> choice_for(const native_world& start, const native_rule& rule,
                                                    std::int64_t steps) {
  const engine_choice choice = start.ask([&](const auto& w) { return choose_engine(w, rule.get(), steps); });
  return {to_string(choice.engine), choice.reason};
}

std::optional<std::string_view> maker_of(const native_world& source) {
  const std::optional<engine> maker = source.ask([](const auto& w) { return last_engine(w); });
  return maker ? std::optional(to_string(*maker)) : std::nullopt;
}

}  // namespace

nb::object from_cycle(const std::optional<cycle>& found) {
  return found ? nb::object(nb::make_tuple(found->start, found->period, to_tuple(found->shift))) : nb::none();
}

void bind_running(world_class& worlds) {
  worlds.def("evolve", evolved)
      .def("until_still", stilled)
      .def("find_cycle", cycle_of)
      .def("choose_engine", choice_for)
      .def("last_engine", maker_of);
}

}  // namespace topolife::python

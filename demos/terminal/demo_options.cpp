#include "terminal/demo_options.hpp"

#include <topolife/point.hpp>

#include "terminal/arguments.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace terminal {

int demo::run(int argc, char** argv, const std::function<void()>& body) {
  CLI::App app(title);
  app.option_defaults()->always_capture_default();
  app.add_option("--size", size, "the length of each axis, such as 30x20")->delimiter('x')->transform(decimal());
  app.add_option("--seed", seed, "which soup")->transform(decimal());
  if (!rule.empty()) app.add_option("--rule", rule, "a rule string or a name");
  app.add_option("--generations", generations, "the most to show")->transform(decimal())->check(CLI::NonNegativeNumber);
  if (dimensions != 0) {
    app.add_option("--dimensions", dimensions, "how many axes, when --size is one side")
        ->transform(decimal())
        ->check(CLI::Range(std::size_t{1}, topolife::max_dimensions));
  }
  for (const auto& [name, value, help] : own_options) {
    if (bool* const* const flag = std::get_if<bool*>(&value)) {
      app.add_flag(name, **flag, help);
    } else {
      app.add_option(name, *std::get<std::string*>(value), help);
    }
  }
  try {
    parse_arguments(app, argc, argv);
    body();
    return 0;
  } catch (const CLI::ParseError& problem) {
    return app.exit(problem) == 0 ? 0 : 2;
  } catch (const std::exception& problem) {
    std::cerr << harmless(problem.what()) << '\n';
    return 1;
  }
}

}  // namespace terminal

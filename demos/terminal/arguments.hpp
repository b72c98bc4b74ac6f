#pragma once

#include <CLI/CLI.hpp>

namespace terminal {

/// Parses a command line as people mean it, where CLI11 would not: `--dead=` gives an empty value.
void parse_arguments(CLI::App& app, int argc, char** argv);

/// For `transform`: drops the zeros that would make a whole number octal.
CLI::Validator decimal();

}  // namespace terminal

#pragma once

#include "command/running/outcome.hpp"

#include <string>

namespace command {

/// What the summary object says that differs from run to run.
struct run_figures {
  std::int64_t generation;
  std::int64_t population;
  std::optional<std::uint64_t> seed;
  int background;
  std::optional<topolife::any_region> bounds;
  topolife::engine engine;
  double seconds;
  bool sought_cycle;
  std::optional<topolife::cycle> cycle;
  /// Further keys and values, each after a comma.
  std::string more{};
};

/// Writes the summary objects of runs in one setting, at a microsecond each.
class summary_writer {
 public:
  summary_writer(const topolife::any_space& topology, const topolife::any_rule& rule);

  std::string line(const run_figures& figures, std::string_view ending = "") const;

 private:
  std::string cells_;
  std::string words_;
  std::string links_;
};

/// One line, with no final newline.
std::string json_summary(const request& wanted, const outcome& result);

/// A line or two for people.
std::string plain_summary(const request& wanted, const outcome& result);

/// The display with the window and glyphs asked for; off a lattice, the list of live cells.
std::string picture_of(const request& wanted, const topolife::any_world& w);

bool fits_screen(const request& wanted, const topolife::any_world& w);

}  // namespace command

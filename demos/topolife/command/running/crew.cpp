#include "command/running/crew.hpp"

#include "command/running/run.hpp"
#include "command/running/start.hpp"

namespace command {

int crew::run(const request& wanted) const { return command::run(wanted, *this); }

topolife::document crew::open(const request& wanted) const {
  if (wanted.density) return soup_start(wanted, parse_setting(wanted.words, wanted.reading), wanted.seed);
  return with_chance(wanted, open_pattern(wanted));
}

}  // namespace command

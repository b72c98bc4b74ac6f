#include "command/output/outputs.hpp"

#include "base/text/text.hpp"
#include "bytes/atomic_file.hpp"
#include "terminal/animation.hpp"

#include <iostream>

namespace command {

void warn(const std::vector<std::string>& warnings) {
  // Each line is one write: Open MPI 5 can put an unfinished line of standard error into standard output.
  for (const std::string& warning : warnings) std::cerr << "topolife: warning: " + terminal::harmless(warning) + '\n';
}

void require_written(const std::ostream& out) {
  if (!out) throw topolife::error("the output cannot be written");
}

void save_bytes(const std::string& name, const std::string& bytes) {
  const auto write = [&] { return topolife::detail::write_file(name, [&bytes](const auto& out) { out(bytes); }); };
  if (const std::optional<std::string> warning = topolife::detail::naming_errors(name, write)) warn({*warning});
}

}  // namespace command

#include "command/outputs.hpp"

#include "base/atomic_file.hpp"
#include "base/text.hpp"
#include "terminal/animation.hpp"

#include <unistd.h>

#include <filesystem>
#include <iostream>

namespace command {

void warn(const std::vector<std::string>& warnings) {
  // Each line is one write: Open MPI 5 can put an unfinished line of standard error into standard output.
  for (const std::string& warning : warnings) std::cerr << "topolife: warning: " + terminal::harmless(warning) + '\n';
}

/// An ordinary file is replaced from beside it, so its folder must be writable too.
void check_writable(const std::string& name) {
  const auto refuse = [&name](const char* cause) { throw topolife::error(name + ": cannot be written: " + cause); };
  std::error_code ignored;
  const std::filesystem::path file = std::filesystem::absolute(name);
  const std::filesystem::path folder = (file.parent_path() / read_symlink(file, ignored)).parent_path();
  const bool is_there = exists(file, ignored);
  if (is_directory(file, ignored)) refuse("it is a folder");
  if (!is_there && !is_directory(folder, ignored)) refuse("its folder does not exist");
  const bool is_replaced = !is_there || (is_regular_file(file, ignored) && !name.starts_with("/dev/"));
  if ((is_there && access(name.c_str(), W_OK) != 0) || (is_replaced && access(folder.c_str(), W_OK) != 0)) {
    refuse("permission is denied");
  }
}

std::vector<std::string> save_bytes(const std::string& name, const std::string& bytes) {
  const auto write = [&] { return topolife::detail::write_file(name, [&bytes](const auto& out) { out(bytes); }); };
  const std::optional<std::string> warning = topolife::detail::naming_errors(name, write);
  return warning ? std::vector{*warning} : std::vector<std::string>{};
}

}  // namespace command

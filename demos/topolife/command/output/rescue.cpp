#include "command/output/rescue.hpp"

#include <topolife/core.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <utility>
#include <vector>

namespace command {
namespace {

using namespace topolife;

std::filesystem::path free_name(const std::string& stem, std::string_view extension) {
  std::filesystem::path name = fmt::format("{}.{}", stem, extension);
  std::error_code ignored;
  for (int number = 2; exists(symlink_status(name, ignored)); ++number)
    name = fmt::format("{}.{}.{}", stem, number, extension);
  return name;
}

}  // namespace

/// A writer refuses a world before it writes anything, so to get as far as a first byte is as good as the whole file.
bool can_hold(file_format format, const document& contents) {
  std::ofstream unopened;  // It fails at that byte.
  try {
    write_document(unopened, contents, format);
    return true;
  } catch (const error&) {
    return unopened.fail();
  }
}

std::string rescue(const std::string& output, const document& contents) {
  std::vector<std::string_view> extensions{"rle", "rle3", "mc", "coords"};
  // What HashLife has reached may be far too large to list.
  if (last_engine(contents.world) == engine::hashlife) std::swap(extensions[0], extensions[2]);
  std::error_code ignored;
  const bool is_stream = output.starts_with("/dev/") || std::filesystem::is_other(output, ignored);
  for (const std::string_view extension : extensions) {
    if (!can_hold(parse_format(extension), contents)) continue;
    const std::filesystem::path name = free_name(is_stream ? "topolife" : output, extension);
    save_file(name, contents);
    return ". The world is saved as " + name.string() + " instead";
  }
  return {};
}

}  // namespace command

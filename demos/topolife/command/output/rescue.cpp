#include "command/output/rescue.hpp"

#include <topolife/core.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <ostream>
#include <streambuf>
#include <utility>
#include <vector>

namespace command {
namespace {

using namespace topolife;

/// A writer refuses a world before it writes anything, so its first byte is as good as the whole file.
class first_byte_detector final : public std::streambuf {
 public:
  struct found : std::exception {};

 private:
  int_type overflow(int_type /*character*/) override { throw found{}; }
};

std::filesystem::path free_name(const std::string& stem, std::string_view extension) {
  std::filesystem::path name = fmt::format("{}.{}", stem, extension);
  std::error_code ignored;
  for (int number = 2; exists(symlink_status(name, ignored)); ++number)
    name = fmt::format("{}.{}.{}", stem, number, extension);
  return name;
}

}  // namespace

bool can_hold(file_format format, const document& contents) {
  first_byte_detector detector;
  std::ostream out(&detector);
  out.exceptions(std::ios::badbit);
  try {
    write_document(out, contents, format);
  } catch (const first_byte_detector::found&) {
    return true;
  } catch (const error&) {
    return false;
  }
  return true;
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

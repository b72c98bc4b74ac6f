#include <topolife/io/files.hpp>

#include "base/text/text.hpp"
#include "bytes/atomic_file.hpp"
#include "bytes/input.hpp"
#include "patterns/formats.hpp"

namespace topolife::detail {

world_data open_array(const std::filesystem::path& file, const topology_ptr& topology, array_type type) {
  return naming_errors(file.string(), [&] { return read_npy(read_bytes(file), topology, type); });
}

void save_array(const std::filesystem::path& file, const world_data& world, array_type type) {
  naming_errors(file.string(), [&] { write_file(file, [&](const text_sink& out) { write_npy(world, type, out); }); });
}

any_world bytes_to_save(const world_data& world, const state_type& type, file_format format) {
  try {
    if (type.is_whole()) return access::face<any_world>(as_bytes(world));
  } catch (const beyond_bytes&) {  // NOLINT(bugprone-empty-catch): the error below says what would do.
  }
  fail("the format ", format, " holds only whole states from 0 to 255; .npy holds this world's numbers");
}

}  // namespace topolife::detail

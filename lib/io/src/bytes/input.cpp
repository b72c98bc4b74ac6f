#include "bytes/input.hpp"

#include <topolife/memory.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>
#include <span>
#include <system_error>

namespace topolife::detail {
namespace {

constexpr std::size_t bytes_a_read = 1 << 16;

/// No format starts so, not even binary STL. An endless stream of zeros is thus refused at once, and not at the budget.
bool starts_with_only_nuls(std::string_view bytes) {
  constexpr std::size_t stl_header = 84;
  return bytes.size() >= stl_header && bytes.substr(0, stl_header).find_first_not_of('\0') == std::string_view::npos;
}

bool is_gzipped(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

void append(std::string& text, std::string_view more) {
  if (text.size() + more.size() > text.capacity()) {
    require_memory(3 * static_cast<double>(text.size() + more.size()), "the file's text");
  }
  text += more;
  if (starts_with_only_nuls(text)) fail("this is not a text file");
}

std::string gunzip(std::string_view packed) {
  constexpr int gzip_only = MAX_WBITS + 16;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_only) != Z_OK) fail<limit_error>("there is no memory to unpack gzip");
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);

  // A stream that packs better than this is refused before it fills the budget, unless it is one of our own files: a
  // large uniform world packs as well as anything can.
  std::size_t most_bytes = std::max(std::size_t{1} << 27, 200 * packed.size());
  std::string text;
  std::array<char, bytes_a_read> block{};
  for (int status = Z_OK; status != Z_STREAM_END || is_gzipped(packed);) {
    if (status == Z_STREAM_END) inflateReset(&stream);
    const auto offered = static_cast<uInt>(std::min(packed.size(), bytes_a_read));
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = bytes_a_read;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) fail("the gzip stream is cut short");
    if (status != Z_OK && status != Z_STREAM_END) fail("the gzip stream is damaged");
    packed.remove_prefix(offered - stream.avail_in);
    append(text, {block.data(), bytes_a_read - stream.avail_out});
    if (text.size() <= most_bytes) continue;
    if (text.find("#topolife ") == std::string::npos && text.find("!topolife ") == std::string::npos) {
      fail<limit_error>("the gzip stream passes the limit of 128 MiB and 200 times its own size");
    }
    most_bytes = text.max_size();
  }
  return text;
}

}  // namespace

std::string unzipped(std::string bytes) {
  if (is_gzipped(bytes)) bytes = gunzip(bytes);
  return bytes;
}

std::string read_bytes(std::istream& in) {
  // Straight from the buffer, since the stream itself may be set to throw when it reaches the end.
  const auto read = [&in](std::span<char> block) {
    try {
      if (!in.fail()) return static_cast<std::size_t>(in.rdbuf()->sgetn(block.data(), std::ssize(block)));
    } catch (const std::ios::failure& problem) {
      throw file_error("cannot be read: " + problem.code().message(), problem.code());
    }
    fail("cannot be read");
  };
  std::string bytes;
  std::array<char, bytes_a_read> block{};
  while (const std::size_t count = read(block)) append(bytes, {block.data(), count});
  return unzipped(std::move(bytes));
}

std::string read_bytes(const std::filesystem::path& file) {
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored))
    throw file_error("this is a folder, not a file", std::make_error_code(std::errc::is_a_directory));
  std::ifstream in(file, std::ios::binary);
  if (!in) fail_on_file("cannot be opened", errno);
  return read_bytes(in);
}

std::string extension_of(const std::filesystem::path& file) {
  const std::string last = lower_case(file.extension().string());
  return last == ".gz" ? extension_of(file.stem()) : last;
}

}  // namespace topolife::detail

// The one place where bytes become text.
#include <topolife/memory.hpp>

#include "base/text.hpp"
#include "base/utf8.hpp"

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

/// No encoding of text has a run of these, so an endless stream of zeros is refused at once rather than at the budget.
bool has_run_of_nuls(std::string_view bytes) {
  return bytes.find(std::string_view("\0\0\0\0", 4)) != std::string_view::npos;
}

bool is_gzipped(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

void append(std::string& text, std::string_view more) {
  if (text.size() + more.size() > text.capacity()) {
    require_memory(3 * static_cast<double>(text.size() + more.size()), "the file's text");
  }
  text += more;
  if (!is_gzipped(text) && has_run_of_nuls(more)) fail("this is not a text file");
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

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
  if (bytes.size() % 2 != 0) fail("the UTF-16 text is cut short");
  const auto unit = [&](std::size_t at) {
    const auto byte = [&](bool is_high) {
      return static_cast<unsigned char>(bytes[at + (is_high == is_big_endian ? 0 : 1)]);
    };
    return static_cast<char32_t>(byte(true) << 8 | byte(false));
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t value = unit(at);
    if ((value & 0xfc00) == 0xd800 && at + 2 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      value = 0x10000 + ((value & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_utf8((value & ~char32_t{0x7ff}) == 0xd800 ? U'\ufffd' : value, text);
  }
  return text;
}

/// A byte that is not part of UTF-8 is taken as Latin-1, and a no-break space as a space.
std::string mended(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const code_point next = first_code_point(bytes).value_or(code_point{static_cast<unsigned char>(bytes[0]), 1});
    if (next.value != U'\ufeff') append_utf8(next.value == U'\u00a0' ? U' ' : next.value, text);
    bytes.remove_prefix(next.bytes);
  }
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view ahead = std::string_view(text).substr(at);
    // Text that went through Windows twice has two carriage returns.
    if (ahead.starts_with("\r\n") || ahead.starts_with("\r\r\n")) continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (is_gzipped(bytes)) bytes = gunzip(bytes);
  if (bytes.starts_with("\xff\xfe") || (bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0)) {
    bytes = from_utf16(bytes, false);
  } else if (bytes.starts_with("\xfe\xff") || (bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0)) {
    bytes = from_utf16(bytes, true);
  }
  if (bytes.find('\0') != std::string::npos) fail("this is not a text file");
  if (std::ranges::any_of(bytes, [](char byte) { return (byte & 0x80) != 0; })) bytes = mended(bytes);
  if (bytes.find('\r') != std::string::npos) unify_line_ends(bytes);
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // DOS marked the end of a file.
  return bytes;
}

std::string read_text(std::istream& in) {
  // Straight from the buffer, since the stream itself may be set to throw when it reaches the end.
  const auto read = [&in](std::span<char> block) {
    try {
      if (!in.fail()) return static_cast<std::size_t>(in.rdbuf()->sgetn(block.data(), std::ssize(block)));
    } catch (const std::ios::failure& problem) {
      fail("cannot be read: ", problem.code().message());
    }
    fail("cannot be read");
  };
  std::string bytes;
  std::array<char, bytes_a_read> block{};
  while (const std::size_t count = read(block)) append(bytes, {block.data(), count});
  return decode_text(std::move(bytes));
}

std::string read_text(const std::filesystem::path& file) {
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) fail("this is a folder, not a file");
  std::ifstream in(file, std::ios::binary);
  if (!in) fail("cannot be opened: ", std::generic_category().message(errno));
  return read_text(in);
}

}  // namespace topolife::detail

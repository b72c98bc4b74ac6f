#include <topolife/io/file_format.hpp>

#include "base/text/text.hpp"

#include <array>

namespace topolife {
namespace {

struct format_entry {
  file_format format;
  std::string_view name;
  std::string_view extension;
};

/// In the order of `file_format`.
constexpr std::array<format_entry, 7> formats{{{file_format::text, "text", ".txt"},
                                               {file_format::coords, "coords", ".coords"},
                                               {file_format::rle, "rle", ".rle"},
                                               {file_format::rle3, "rle3", ".rle3"},
                                               {file_format::cells, "cells", ".cells"},
                                               {file_format::macrocell, "macrocell", ".mc"},
                                               {file_format::npy, "npy", ".npy"}}};

std::string all_of(std::string_view format_entry::* column) { return detail::joined(formats, ", ", column); }

}  // namespace

std::string_view to_string(file_format format) { return formats.at(static_cast<std::size_t>(format)).name; }

file_format parse_format(std::string_view name) {
  for (const format_entry& entry : formats) {
    if (name == entry.name || name == entry.extension.substr(1)) return entry.format;
  }
  detail::fail("there is no format ", detail::quote(name), "; the formats are ", all_of(&format_entry::name));
}

file_format format_for(const std::filesystem::path& file) {
  std::string name = detail::lower_case(file.filename().string());
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  for (const format_entry& entry : formats) {
    if (name.ends_with(entry.extension)) return entry.format;
  }
  detail::fail("the name ", detail::quote(file.string()),
               " does not say which format to write: name a format, or end it in ", all_of(&format_entry::extension));
}

}  // namespace topolife

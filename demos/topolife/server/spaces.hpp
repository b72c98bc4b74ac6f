#pragma once

#include <topolife/io/notation.hpp>

#include <optional>

// From the page's words to a topology. Nothing here opens a file, and sizes are checked before the work that they
// cause.
namespace server {

/// The most cells that the page draws each with an outline of its own.
inline constexpr std::size_t most_outlines = 40'000;

/// Throws if the words name a file, or would take long to read.
void vet(const topolife::notation& words);

/// Throws if the page cannot show it.
void vet(const topolife::any_space& topology);

inline topolife::reading_options without_files() { return {.opens_named_files = false}; }

topolife::any_space space_named(const std::string& topology, const std::string& neighbours);

/// The same or, where the tiling would not meet itself across a seam, the next size up at which it does.
std::optional<topolife::any_space> space_near(const std::string& topology, const std::string& neighbours);

/// Whether this is the name of a kind of topology that is read from a file, such as "graph".
bool is_kind_of_file(std::string_view kind);

topolife::any_space space_in_file(std::string_view kind, std::string_view neighbours, std::string_view file,
                                  std::vector<std::string>& warnings);

/// The neighbours by name, even where they are the default.
std::string neighbours_of(const topolife::any_space& topology);

std::string name_of(const topolife::any_space& topology);

}  // namespace server

#include "lenia/catalogue.hpp"

#include <topolife/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <ranges>

namespace catalogue {
namespace {

using nlohmann::json;
using topolife::any_point;
using topolife::error;

/// What ends a row, a plane and a solid.
constexpr std::string_view separators = "$%#";

/// Takes a whole number off the front of the text, if one is there.
std::optional<int> take_number(std::string_view& text) {
  constexpr unsigned most = 10'000;
  unsigned number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (problem == std::errc::invalid_argument) return std::nullopt;
  if (problem != std::errc() || number > most) throw error("a number is over " + std::to_string(most));
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return static_cast<int>(number);
}

bool take_mark(std::string_view& text, char mark) {
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

/// From 0 to 255, in the letters of Golly's RLE.
int take_level(std::string_view& text) {
  if (take_mark(text, '.') || take_mark(text, 'b')) return 0;
  if (take_mark(text, 'o')) return 255;
  if (text.empty()) throw error("the cells do not end in '!'");
  const std::string_view token = text.substr(0, text.front() >= 'p' && text.front() <= 'y' ? 2 : 1);
  const int level = (token.size() == 2 ? 24 * (token.front() - 'p' + 1) : 0) + (token.back() - 'A' + 1);
  if (token.back() < 'A' || token.back() > 'X' || level > 255)
    throw error("the cells have '" + std::string(token) + "', which is no level");
  text.remove_prefix(token.size());
  return level;
}

void decode_cells(std::string_view text, animal& found) {
  any_point at = any_point::filled(found.extent.size());
  while (!take_mark(text, '!')) {
    const int count = take_number(text).value_or(1);
    if (const std::size_t ended = text.empty() ? std::string_view::npos : separators.find(text.front());
        ended != std::string_view::npos) {
      text.remove_prefix(1);
      for (std::size_t axis = 0; axis <= ended; ++axis) at[axis] = 0;
      at[ended + 1] += count;
    } else {
      const int level = take_level(text);
      for (int done = 0; done < count; ++done, ++at[0]) {
        if (level > 0) found.cells[at] = level / 255.0;
      }
      found.extent[0] = std::max(found.extent[0], at[0]);
    }
    for (std::size_t axis = 1; axis < at.size(); ++axis)
      found.extent[axis] = std::max(found.extent[axis], at[axis] + 1);
  }
}

/// They may be given as a list of strings.
std::string text_of_cells(const json& entry) {
  std::string text;
  for (const json& part : entry.at("cells")) text += part.get<std::string>();
  return text;
}

/// No entry says: all have as many as the highest separator in the file needs.
std::size_t dimensions_of(const json& entries) {
  std::size_t dimensions = 2;
  for (const json& entry : entries) {
    const std::string text = entry.contains("cells") ? text_of_cells(entry) : "";
    for (std::size_t ended = 0; ended < separators.size(); ++ended) {
      if (text.find(separators[ended]) != std::string::npos) dimensions = std::max(dimensions, ended + 2);
    }
  }
  return dimensions;
}

/// From fractions between commas: "1,1/2,0".
std::vector<double> ring_heights(const std::string& whole) {
  std::vector<double> heights;
  std::string_view text = whole;
  while (const std::optional<int> above = take_number(text)) {
    const int below = take_mark(text, '/') ? take_number(text).value_or(0) : 1;
    if (below == 0) break;
    heights.push_back(static_cast<double>(*above) / below);
    if (text.empty()) return heights;
    if (!take_mark(text, ',')) break;
  }
  throw error("b must be fractions between commas, not '" + whole + "'");
}

/// The catalogue numbers the curves from 1, in the order of the enum.
template <class Curve>
  requires std::is_enum_v<Curve>
Curve curve_of(const json& params, const std::string& key, Curve last) {
  const int curves = static_cast<int>(last) + 1;
  for (int number = 1; number <= curves; ++number) {
    if (params.at(key) == number) return static_cast<Curve>(number - 1);
  }
  throw error(key + " must be from 1 to " + std::to_string(curves));
}

topolife::rules::lenia_parameters parameters_of(const json& params) {
  return {.radius = params.at("R").get<double>(),
          .steps = params.at("T").get<double>(),
          .rings = ring_heights(params.at("b").get<std::string>()),
          .centre = params.at("m").get<double>(),
          .width = params.at("s").get<double>(),
          .core = curve_of(params, "kn", topolife::rules::lenia_core::staircase),
          .growth = curve_of(params, "gn", topolife::rules::lenia_growth::step)};
}

/// A leading tilde is a hint to Chan's viewer, and no part of the code.
std::string bare(const std::string& code) { return code.substr(code.starts_with('~') ? 1 : 0); }

const json& find_entry(const json& entries, const std::string& wanted) {
  const std::size_t colon = wanted.find(':');
  std::string_view ordinal = colon == std::string::npos ? "1" : std::string_view(wanted).substr(colon + 1);
  int left = take_number(ordinal).value_or(0);
  for (const json& entry : entries) {
    const bool is_heading = !entry.contains("cells");
    if (is_heading || bare(entry.value("code", "")) != bare(wanted.substr(0, colon))) continue;
    if (--left == 0 && ordinal.empty()) return entry;
  }
  throw error("no animal has the code '" + wanted + "'");
}

}  // namespace

animal read_animal(const std::filesystem::path& file, const std::string& code) try {
  std::ifstream in(file);
  if (!in) throw error("it cannot be opened");
  const json entries = json::parse(in);
  if (!entries.is_array()) throw error("a catalogue is a JSON array");
  const json& entry = find_entry(entries, code);
  animal found{.parameters = parameters_of(entry.at("params")),
               .extent = any_point::filled(dimensions_of(entries), 1),
               .cells = {}};
  decode_cells(text_of_cells(entry), found);
  return found;
} catch (const std::exception& problem) {
  throw error(file.string() + ": " + problem.what());
}

}  // namespace catalogue

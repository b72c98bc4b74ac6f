// Reads the animals of Bert Chan's Lenia: Python/animals*.json in https://github.com/Chakazul/Lenia.
#pragma once

#include <topolife/rules/lenia.hpp>

#include <filesystem>
#include <map>
#include <string>

namespace catalogue {

struct animal {
  topolife::rules::lenia_parameters parameters;
  /// The sides of a box at the origin that holds its cells.
  topolife::any_point extent;
  std::map<topolife::any_point, double> cells;
};

/// The first with this code or, for "CODE:2", the second. Throws an error that says what is wrong.
animal read_animal(const std::filesystem::path& file, const std::string& code);

}  // namespace catalogue

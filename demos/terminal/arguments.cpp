#include "terminal/arguments.hpp"

#include <algorithm>
#include <span>

namespace terminal {

void parse_arguments(CLI::App& app, int argc, char** argv) {
  std::vector<std::string> words;
  bool are_options_over = false;
  for (const std::string word : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
    are_options_over |= word == "--";
    if (!are_options_over && word.starts_with("--") && word.find('=') == word.size() - 1) {
      words.insert(words.end(), {word.substr(0, word.size() - 1), ""});
    } else {
      words.push_back(word);
    }
  }
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    app.parse(words);
  } catch (const CLI::Success&) {
    throw;
  } catch (const CLI::ParseError&) {
    // A word that is mistyped leaves the rest making no sense, and CLI11 would complain of that first.
    if (const std::vector<std::string> unknown = app.remaining(true); !unknown.empty()) throw CLI::ExtrasError(unknown);
    throw;
  }
}

CLI::Validator decimal() {
  const auto drop_zeros = [](std::string& text) {
    const std::size_t first = text.starts_with('+') || text.starts_with('-') ? 1 : 0;
    while (text[first] == '0' && text[first + 1] >= '0' && text[first + 1] <= '9') text.erase(first, 1);
    return std::string();
  };
  return {drop_zeros, ""};
}

}  // namespace terminal

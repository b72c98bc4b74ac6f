// usage: fuzz_replay PARSER FOLDER. Each seed must be accepted, and each start of one must be accepted or refused.
#include "parsers.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  int seeds = 0;
  for (const auto& entry : std::filesystem::directory_iterator(argv[2])) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    for (std::size_t length = 0; length < text.size(); ++length) is_accepted(argv[1], text.substr(0, length));
    if (!is_accepted(argv[1], text)) {
      std::cerr << entry.path() << " is refused\n";
      return 1;
    }
    ++seeds;
  }
  return seeds > 0 ? 0 : 1;
}

// A parser may refuse its input with a topolife::error, and nothing else. What it accepts must survive being written.
#include <topolife/core.hpp>
#include <topolife/readers.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "parsers.hpp"

#include <sstream>
#include <stdexcept>

namespace {

using namespace topolife;

/// A topology may name a file, and a fuzzer should not open whatever path it invents.
bool names_a_file(std::string text) {
  std::erase(text, '\0');
  for (char& c : text) c = static_cast<char>(c | 0x20);
  return text.find("graph") != std::string::npos || text.find("mesh") != std::string::npos ||
         text.find('%') != std::string::npos;
}

/// Runs `work`, for which an error is a fault unless it is a limit.
template <std::predicate Work>
void must_hold(const Work& work) {
  try {
    if (!work()) throw std::logic_error("it did not come back the same");
  } catch (const limit_error&) {
    return;
  } catch (const error& problem) {
    throw std::logic_error(problem.what());
  }
}

void try_pattern(const std::string& text) {
  const document opened = parse_document(text);
  if (population(opened.world) > 10'000) return;
  must_hold([&] {
    std::ostringstream out;
    write_document(out, opened, file_format::coords);
    return parse_document(out.str()).world == opened.world;
  });
}

void try_setting(const notation& words) {
  const setting first = parse_setting(words);
  must_hold([&] {
    const notation canonical = notation_of(first.topology, first.rule);
    const setting second = parse_setting(canonical);
    return notation_of(second.topology, second.rule) == canonical;
  });
}

void try_table(std::istream& in) {
  const rules::table_rule rule = rules::read_rule(in);
  must_hold([&] {
    const any_world start = as<any_state>(world(topologies::torus({4, 4}, rule.neighbours()), soup(0.5)));
    std::ostringstream out;
    write_document(out, {start, rule}, file_format::rle);
    const document resumed = parse_document(out.str());
    const evolve_options plainly{.engine = engine::loop};
    return histogram(resumed.world | evolve(resumed.rule, 2, plainly)) == histogram(start | evolve(rule, 2, plainly));
  });
}

void try_parser(std::string_view parser, const std::string& text) {
  std::istringstream in(text);
  const std::size_t space = std::min(text.find(' '), text.size());
  if (parser == "graph") topologies::read_graph(in);
  if (parser == "mesh") topologies::read_mesh(in, topologies::across::corners);
  if (parser == "table") try_table(in);
  if (parser == "rule") try_setting({.rule = text});
  if (names_a_file(text)) return;
  if (parser == "pattern") try_pattern(text);
  if (parser == "topology") try_setting({text.substr(0, space), text.substr(std::min(space + 1, text.size())), "B/S"});
}

}  // namespace

bool is_accepted(std::string_view parser, const std::string& text) {
  set_memory_budget(16 << 20);
  use_optional_readers();
  try {
    try_parser(parser, text);
    return true;
  } catch (const error&) {
    return false;
  }
}

#ifdef TOPOLIFE_PARSER
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  is_accepted(TOPOLIFE_PARSER, std::string(bytes, size));
  return 0;
}
#endif

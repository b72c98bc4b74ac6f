#include "command/run.hpp"

#include <topolife/core.hpp>

#include "command/report.hpp"
#include "command/seeds.hpp"
#include "command/watcher.hpp"
#include "terminal/animation.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <sstream>

namespace command {
namespace {

using namespace topolife;
namespace fs = std::filesystem;

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) std::cerr << "topolife: warning: " << terminal::harmless(warning) << '\n';
}

bool looks_like_apgcode(std::string_view text) {
  return text.starts_with('x') && text.find('_') != std::string_view::npos &&
         text.find_first_of("./") == std::string_view::npos;
}

/// A file that exists wins over a pattern of the same name.
document open_start(const request& wanted) {
  if (wanted.density) return soup_start(wanted, parse_setting(wanted.words), wanted.seed);
  if (wanted.file == "-") return read_document(std::cin, wanted.words, "standard input");
  if (std::error_code ignored; !fs::exists(wanted.file, ignored)) {
    if (std::ranges::count(named_patterns(), wanted.file, &catalogue_entry::name) > 0)
      return open_named(wanted.file, wanted.words);
    if (looks_like_apgcode(wanted.file)) return parse_document(wanted.file, wanted.words);
    if (wanted.file.find_first_of("./") == std::string::npos)
      throw error(wanted.file + ": there is no such file, and `topolife patterns` has no such name");
  }
  return open_file(wanted.file, wanted.words);
}

bool saves_to_file(const request& wanted) { return !wanted.output.empty() && wanted.output != "-"; }

/// The format to print, if one was asked for.
std::optional<file_format> printed_format(const request& wanted) {
  if (saves_to_file(wanted)) return std::nullopt;
  return wanted.output == "-" ? wanted.format.value_or(file_format::coords) : wanted.format;
}

/// So that a long run is not lost to a mistake that could have been seen at the start.
void check_output(const request& wanted, const document& start) {
  std::optional<file_format> format = printed_format(wanted);
  if (saves_to_file(wanted)) {
    format = wanted.format ? *wanted.format : format_for(wanted.output);
    const fs::path folder = fs::absolute(wanted.output).parent_path();
    const auto refuse = [&wanted](const char* cause) { throw error(wanted.output + ": cannot be written: " + cause); };
    if (fs::is_directory(wanted.output)) refuse("it is a folder");
    if (!fs::is_directory(folder)) refuse("its folder does not exist");
    if (access(fs::exists(wanted.output) ? wanted.output.c_str() : folder.c_str(), W_OK) != 0)
      refuse("permission is denied");
  }
  if (!format && !wanted.window) return;
  const any_world blank(start.world.topology());
  if (wanted.window || (format == file_format::text && !start.world.topology().lattice())) {
    display(blank, wanted.window.value_or(any_region{}));
  }
  if (!format || format == file_format::text) return;
  std::ostringstream nowhere;
  write_document(nowhere, {blank, start.rule}, *format);
}

class printer {
 public:
  explicit printer(const request& wanted) : wanted_(wanted), screen_(std::chrono::milliseconds(wanted.delay)) {}

  void frame(const outcome& now) {
    if (wanted_.json) {
      std::cout << json_summary(wanted_, now) << '\n';
    } else {
      screen_.show("generation " + std::to_string(now.state.world.generation()), picture_of(wanted_, now.state.world));
    }
  }

  void result(const outcome& end) {
    const std::optional<file_format> format = printed_format(wanted_);
    const any_world& w = end.state.world;
    if (wanted_.json || wanted_.every) {
      frame(end);
    } else if (format && format != file_format::text) {
      write_document(std::cout, end.state, *format);
    } else if (format || (wanted_.output.empty() && fits_screen(wanted_, w))) {
      std::cout << picture_of(wanted_, w) << '\n';
    }
    if (!wanted_.json && !format && wanted_.output.empty()) {
      std::cout << plain_summary(wanted_, end) << '\n';
    } else if (!wanted_.json && wanted_.until_cycle) {
      std::cerr << plain_summary(wanted_, end) << '\n';
    }
  }

 private:
  const request& wanted_;
  terminal::animation screen_;
};

outcome run_watched(const request& wanted, const document& start, printer& out) {
  const std::int64_t first = start.world.generation();
  watcher watch(first, wanted.until_cycle ? std::nullopt : std::optional(first + wanted.generations.value_or(0)));
  evolve_options options{.engine = wanted.engine, .threads = wanted.threads};
  watch.attach(options);
  return advance(wanted, {start, wanted.engine, wanted.density ? std::optional(wanted.seed) : std::nullopt}, options,
                 [&](const outcome& now) {
                   watch.clear();
                   out.frame(now);
                 });
}

}  // namespace

int run(const request& wanted) {
  const std::size_t whole_budget = memory_budget();
  if (wanted.max_memory) set_memory_budget(*wanted.max_memory);
  if (wanted.seeds) {
    const setting where = parse_setting(wanted.words);
    warn(where.warnings);
    run_seeds(wanted, where, *wanted.seeds);
    return 0;
  }

  const document start = open_start(wanted);
  warn(start.warnings);
  check_output(wanted, start);
  printer out(wanted);
  const outcome end = run_watched(wanted, start, out);
  if (!end.trouble.empty()) std::cerr << "topolife: " << terminal::harmless(end.trouble) << '\n';
  // The budget was for the run. What it reached must be saved even if it filled that.
  set_memory_budget(std::max(memory_budget(), whole_budget));
  if (saves_to_file(wanted)) save_file(wanted.output, end.state, wanted.format);
  out.result(end);
  return end.trouble.empty() ? 0 : 1;
}

}  // namespace command

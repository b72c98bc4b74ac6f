// The topolife command: its options, and its exit status.
#include <topolife/error.hpp>

#include "command/lists.hpp"
#include "command/run.hpp"
#include "command/values.hpp"
#include "terminal/animation.hpp"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>

namespace command {
namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

CLI::Option* add_parsed(CLI::App& app, const std::string& names, const std::string& type, const std::string& help,
                        const std::function<void(const std::string&)>& parse) {
  return app.add_option_function<std::string>(names, parse, help)->type_name(type);
}

void add_start_options(CLI::App& run, request& wanted) {
  auto* file =
      run.add_option("file", wanted.file, "a pattern file, - for standard input, a pattern's name, or an apgcode");
  run.add_option("-t,--topology", wanted.words.topology, "such as torus:30x20; see `topolife topologies`")
      ->type_name("NAME");
  run.add_option("-n,--neighbours", wanted.words.neighbours, "such as hex or moore:2")->type_name("NAME");
  run.add_option("-r,--rule", wanted.words.rule, "such as B36/S23 or highlife; see `topolife rules`")
      ->type_name("RULE");
  auto* soup =
      run.add_option("--soup", wanted.density, "start from random cells")->type_name("DENSITY")->excludes(file);
  add_parsed(run, "--radius", "N", "how many steps from the origin a soup reaches on an infinite topology (8)",
             [&](const auto& text) { wanted.radius = parse_count("--radius", text); })
      ->needs(soup);
  auto* seed = add_parsed(run, "--seed", "N", "which soup (0)", [&](const auto& text) {
                 wanted.seed = parse_seed("--seed", text);
               })->needs(soup);
  add_parsed(run, "--seeds", "A..B", "run each soup, and print a line of JSON for it",
             [&](const auto& text) { wanted.seeds = parse_seeds(text); })
      ->needs(soup)
      ->excludes(seed);
}

void add_running_options(CLI::App& run, request& wanted) {
  add_parsed(run, "-g,--generations", "N", "how far to advance (0); also 2^30 and 1e9",
             [&](const auto& text) { wanted.generations = parse_count("--generations", text); });
  run.add_flag("--until-cycle", wanted.until_cycle, "stop at the first repeat; -g is then the limit (10^6)");
  add_parsed(run, "--engine", "NAME", "auto, reference, dense, ...",
             [&](const auto& text) { wanted.engine = topolife::parse_engine(text); });
  run.add_option("--threads", wanted.threads, "the most threads to use (all)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
  add_parsed(run, "--max-memory", "SIZE", "the memory budget, such as 512M",
             [&](const auto& text) { wanted.max_memory = parse_bytes(text); });
}

void add_output_options(CLI::App& run, request& wanted) {
  auto* output = run.add_option("-o,--output", wanted.output, "save the world; the format follows the extension")
                     ->type_name("FILE");
  auto* format =
      add_parsed(run, "--format", "NAME", "text, coords, rle, rle3, cells or macrocell: for -o, or else printed",
                 [&](const auto& text) { wanted.format = topolife::parse_format(text); });
  run.add_flag("--json", wanted.json, "print a summary object");
  add_parsed(run, "--window", "RANGES", "the part to show, such as -5..5,0..9",
             [&](const auto& text) { wanted.window = parse_window(text); });
  run.add_option("--alive", wanted.alive, "the glyph of a live cell")->type_name("TEXT");
  run.add_option("--dead", wanted.dead, "the glyph of a dead cell")->type_name("TEXT");
  run.add_flag("--skewed", wanted.skewed, "show hexagons so that neighbours touch");
  auto* every = add_parsed(run, "--every", "N", "also print every Nth generation on the way",
                           [&](const auto& text) { wanted.every = parse_count("--every", text); });
  run.add_option("--delay", wanted.delay, "on a terminal, animate those, with this pause")
      ->type_name("MS")
      ->needs(every);
  run.get_option("--seeds")->excludes(output, format, every);
}

void check_together(const request& wanted) {
  if (wanted.file.empty() && !wanted.density)
    throw usage_error("give a pattern file, a pattern's name, or --soup DENSITY");
  if (wanted.every == 0) throw usage_error("--every takes a number from 1 up");
  if (wanted.json && ((wanted.format && wanted.output.empty()) || wanted.output == "-")) {
    throw usage_error("--json and --format both want standard output; give -o FILE for the world");
  }
  const bool prints_file = wanted.output == "-" || (wanted.output.empty() && wanted.format);
  const bool prints_other_than_text = prints_file && wanted.format != topolife::file_format::text;
  if (wanted.every && prints_other_than_text)
    throw usage_error("--every prints text or JSON, and cannot go with another format");
  const bool prints_picture =
      !wanted.json && !prints_other_than_text && (wanted.every || prints_file || wanted.output.empty());
  if (wanted.window && !prints_picture)
    throw usage_error("--window is for a picture on standard output, and none is printed");
}

int dispatch(int argc, char** argv) {
  CLI::App app("Conway's Game of Life in any space", "topolife");
  app.set_version_flag("--version", "topolife " TOPOLIFE_VERSION);
  app.require_subcommand(1);
  request wanted;
  CLI::App& running = *app.add_subcommand("run", "Evolve a pattern or a soup");
  add_start_options(running, wanted);
  add_running_options(running, wanted);
  add_output_options(running, wanted);
  app.add_subcommand("rules", "List the rule families and names")->callback(list_rules);
  app.add_subcommand("topologies", "List the topologies and neighbours")->callback(list_topologies);
  app.add_subcommand("patterns", "List the patterns that have names")->callback(list_patterns);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::runtime_error& problem) {
    throw usage_error(problem.what());
  }
  if (!running) return 0;
  check_together(wanted);
  return run(wanted);
}

int complain(std::string_view message, int status) {
  std::cerr << "topolife: " << terminal::harmless(message) << (status == bad_usage ? "\nSee --help.\n" : "\n");
  return status;
}

}  // namespace
}  // namespace command

int main(int argc, char** argv) {
  // A closed pipe or a full quota is then an error like any other, and temporary files are cleared away.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::ios::sync_with_stdio(false);
  try {
    const int status = command::dispatch(argc, argv);
    return std::cout.flush() ? status : command::complain("the output cannot be written", command::bad_input);
  } catch (const command::usage_error& problem) {
    return command::complain(problem.what(), command::bad_usage);
  } catch (const std::bad_alloc&) {
    return command::complain("the system ran out of memory", command::bad_input);
  } catch (const std::exception& problem) {
    return command::complain(problem.what(), command::bad_input);
  }
}

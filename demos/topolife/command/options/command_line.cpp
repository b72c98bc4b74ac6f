// The command's options, and its exit status.
#include "command/options/command_line.hpp"

#include <topolife/error.hpp>

#include "command/census/census.hpp"
#include "command/options/lists.hpp"
#include "command/options/values.hpp"
#include "command/output/film.hpp"
#include "player/player.hpp"
#include "player/screen.hpp"
#include "server/server.hpp"
#include "terminal/animation.hpp"
#include "terminal/arguments.hpp"

#ifdef TOPOLIFE_HAS_READERS
#include <topolife/readers.hpp>
#endif

#include <CLI/CLI.hpp>

#include <cmath>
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

/// An option that takes what `parse_count` does. Its long name comes last.
template <class Count>
  requires std::assignable_from<Count&, std::int64_t>
CLI::Option* add_count(CLI::App& app, const std::string& names, Count& count, const std::string& help) {
  const std::string option = names.substr(names.find("--"));
  return add_parsed(app, names, "N", help,
                    [&count, option](const std::string& text) { count = parse_count(option, text); });
}

/// For `transform`: a whole number in this range, in decimal.
CLI::Validator between(int least, int most) { return terminal::decimal() & CLI::Range(least, most).description(""); }

void add_setting_options(CLI::App& app, topolife::notation& words, topolife::reading_options& reading) {
  app.add_option("-t,--topology", words.topology, "such as torus:30x20; see `topolife topologies`")->type_name("NAME");
  app.add_option("-n,--neighbours", words.neighbours, "such as hex or moore:2")->type_name("NAME");
  app.add_option("-r,--rule", words.rule, "such as B36/S23, highlife or FILE.rule; see `topolife rules`")
      ->type_name("RULE");
  app.add_option("--rule-folder", reading.rule_folders, "also look here for a rule table that is named")
      ->type_name("FOLDER")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory.description(""));
  app.add_option("--as", reading.as,
                 "for a file that could be two things: grid, coords or negative; edge-list, edge-table, "
                 "adjacency-list, matrix, multiline-list or metis")
      ->type_name("FORMAT");
}

void add_threads_option(CLI::App& app, unsigned& threads) {
  app.add_option("--threads", threads,
                 threads == 0 ? "the most threads to use (all)" : "the most threads for each process (1)")
      ->type_name("N")
      ->transform(between(1, 4096));
}

std::array<CLI::Option*, 2> add_limit_options(CLI::App& app, topolife::search::settling_limits& limits) {
  return {add_count(app, "--limit", limits.generations,
                    "give up on a world that has not settled after so many generations (10^5)"),
          add_count(app, "--max-population", limits.population,
                    "or, on an endless topology, that has grown to so many cells (50000)")};
}

const CLI::App* add_census_command(CLI::App& app, census_request& wanted) {
  CLI::App& census = *app.add_subcommand("census", "Count the objects that many soups leave");
  topolife::search::soup_options& soups = wanted.soups;
  add_setting_options(census, wanted.words, wanted.reading);
  add_count(census, "--soups", soups.soups, "how many (1000)");
  add_parsed(census, "--seed", "N", "that of the first soup (0)",
             [&soups](const auto& text) { soups.seed = parse_seed("--seed", text); });
  auto* prefix = census.add_option("--prefix", soups.prefix, "draw Catagolue's soups for this text")->type_name("TEXT");
  census.add_option("--soup", soups.density, "the share of cells that are alive (0.5)")
      ->type_name("DENSITY")
      ->excludes(prefix);
  add_parsed(census, "--side", "N", "the side of a soup (16; 6 past 3-d; all of a finite topology)",
             [&soups](const auto& text) {
               soups.side = parse_count("--side", text);
               if (soups.side == 0) throw usage_error("--side takes a number from 1 up");
             })
      ->excludes(prefix);
  census.add_option("--symmetry", soups.symmetry, "one of Catagolue's for the soups, such as C2_4 or D8_1")
      ->type_name("NAME");
  add_limit_options(census, soups.limits);
  add_threads_option(census, soups.threads);
  census.add_flag("--each", wanted.prints_each, "print a line for each soup, in place of the table");
  census.add_flag("--json", wanted.json, "print JSON");
  auto* output = census
                     .add_option("-o,--output", wanted.output,
                                 "also save a sheet of pictures, as .svg or .png, or the counts as .json")
                     ->type_name("FILE");
  census.add_option("--kind", wanted.kind, "save just this object to -o, which may then be a pattern file")
      ->type_name("CODE")
      ->needs(output);
  auto* resume =
      census.add_option("--resume", wanted.resume, "keep the counts in this file, and go on from any it has")
          ->type_name("FILE");
  census.add_option("--checkpoint", wanted.checkpoint, "save to that file this often on the way (60)")
      ->type_name("SECONDS")
      ->check(CLI::PositiveNumber.description(""))
      ->needs(resume);
  return &census;
}

void add_start_options(CLI::App& run, request& wanted) {
  auto* file =
      run.add_option("file", wanted.file, "a pattern file, - for standard input, a pattern's name, or an apgcode");
  add_setting_options(run, wanted.words, wanted.reading);
  auto* soup =
      run.add_option("--soup", wanted.density, "start from random cells")->type_name("DENSITY")->excludes(file);
  add_parsed(run, "--radius", "N", "how many steps from the origin a soup reaches on an infinite topology (8)",
             [&](const auto& text) {
               wanted.radius = parse_count("--radius", text);
               wanted.has_radius = true;
             })
      ->needs(soup);
  auto* seed = add_parsed(run, "--seed", "N", "which soup, and which draws for --synchrony and --noise (0)",
                          [&](const auto& text) { wanted.seed = parse_seed("--seed", text); });
  run.add_option("--synchrony", wanted.synchrony, "each cell takes its next state only with this probability")
      ->type_name("P");
  run.add_option("--noise", wanted.noise, "after each step, each cell takes another state with this probability")
      ->type_name("P");
  add_parsed(run, "--seeds", "A..B", "run each soup, and print a line of JSON for it, or save those to -o",
             [&](const auto& text) { wanted.seeds = parse_seeds(text); })
      ->needs(soup)
      ->excludes(seed);
}

void add_running_options(CLI::App& run, request& wanted) {
  add_count(run, "-g,--generations", wanted.generations, "how far to advance (0); also 2^30 and 1e9");
  auto* until_cycle =
      run.add_flag("--until-cycle", wanted.until_cycle, "stop at the first repeat; -g is then the limit (10^6)");
  auto* objects =
      run.add_flag("--objects", wanted.objects, "after -g, go on until the world is only objects, and name them")
          ->excludes(until_cycle);
  for (CLI::Option* const limit : add_limit_options(run, wanted.limits)) limit->needs(objects);
  add_parsed(run, "--engine", "NAME", "auto, reference, dense, ...",
             [&](const auto& text) { wanted.engine = topolife::parse_engine(text); });
  add_threads_option(run, wanted.threads);
  add_parsed(run, "--max-memory", "SIZE", "the memory budget, such as 512M",
             [&](const auto& text) { wanted.max_memory = parse_bytes(text); });
}

void parse_any_format(const std::string& text, request& wanted) {
  if (text.size() == 3) wanted.image = topolife::pictures::image_format_for('.' + text);
  try {
    if (!wanted.image) wanted.format = topolife::parse_format(text);
  } catch (const topolife::error& problem) {
    throw usage_error(problem.what() + std::string(", svg, png, gif, csv"));
  }
}

void add_picture_options(CLI::App& run, request& wanted) {
  run.add_option("--size", wanted.look.size, "a picture's longer side (800)")
      ->type_name("PIXELS")
      ->transform(between(16, 4096));
  run.add_flag("--surface", wanted.look.as_surface, "draw a glued rectangle as the surface that it is");
  run.add_option("--turn", wanted.look.turn, "turn a solid about the upright (25)")->type_name("DEGREES");
  run.add_option("--tilt", wanted.look.tilt, "tip a solid toward you (35)")->type_name("DEGREES");
}

void add_output_options(CLI::App& run, request& wanted) {
  auto* output =
      run.add_option("-o,--output", wanted.output, "save the world or a picture; the format follows the extension")
          ->type_name("FILE");
  auto* format =
      add_parsed(run, "--format", "NAME",
                 "text, coords, rle, rle3, cells, macrocell, npy, svg, png, gif or csv: for -o, or else printed",
                 [&](const auto& text) { parse_any_format(text, wanted); });
  auto* checkpoint = run.add_option("--checkpoint", wanted.checkpoint, "also save to -o this often on the way")
                         ->type_name("SECONDS")
                         ->needs(output);
  run.add_flag("--by-state", wanted.by_state, "give a CSV a column for each state");
  run.add_flag("--json", wanted.json, "print a summary object");
  add_parsed(run, "--window", "RANGES", "the part to show, such as -5..5,0..9",
             [&](const auto& text) { wanted.window = parse_window(text); });
  run.add_option("--alive", wanted.alive, "the glyph of a live cell")->type_name("TEXT");
  run.add_option("--dead", wanted.dead, "the glyph of a dead cell")->type_name("TEXT");
  run.add_flag("--skewed", wanted.skewed, "show hexagons so that neighbours touch");
  auto* every =
      add_count(run, "--every", wanted.every, "also print, or put in the picture, every Nth generation on the way");
  run.add_option("--delay", wanted.delay, "the pause between those, on a terminal or in a GIF")
      ->type_name("MS")
      ->transform(between(0, 600'000));
  run.get_option("--seeds")->excludes(format, every, checkpoint);
}

/// With no terminal to play on, `play` is a run that prints every generation.
void settle_play(request& wanted) {
  if (wanted.seeds) throw usage_error("--seeds is for `topolife run`; in the player, r tries the next seed");
  if (wanted.objects) throw usage_error("--objects is for `topolife run`");
  if (wanted.file.empty() && !wanted.density) wanted.density = player::usual_density;
  wanted.plays = player::has_terminal();
  if (wanted.plays) return;
  if (!wanted.until_cycle) wanted.generations = wanted.generations.value_or(100);
  const bool prints_frames = !wanted.image && (!wanted.format || wanted.format == topolife::file_format::text);
  if (prints_frames && wanted.output.empty()) wanted.every = wanted.every.value_or(1);
}

void check_checkpoint(const request& wanted) {
  if (!std::isfinite(*wanted.checkpoint) || *wanted.checkpoint <= 0)
    throw usage_error("--checkpoint takes a number of seconds above 0");
  if (wanted.plays) throw usage_error("--checkpoint is for `topolife run`; the player saves when you quit");
  std::error_code ignored;
  const bool is_stream = wanted.output == "-" || wanted.output.starts_with("/dev/fd/") ||
                         wanted.output == "/dev/stdout" || std::filesystem::is_other(wanted.output, ignored);
  if (is_stream) throw usage_error("--checkpoint needs -o to be a file that it can replace, not a pipe or a device");
}

void check_together(const request& wanted, const CLI::App& given) {
  if (wanted.file.empty() && !wanted.density)
    throw usage_error("give a pattern file, a pattern's name, or --soup DENSITY");
  if (given.count("--seed") > 0 && !wanted.density && !wanted.synchrony && !wanted.noise)
    throw usage_error("--seed requires --soup, --synchrony or --noise");
  for (const auto& [option, probability] : {std::pair{"--synchrony", wanted.synchrony}, {"--noise", wanted.noise}}) {
    const bool is_valid = !probability || (*probability >= 0 && *probability <= 1);
    if (!is_valid) throw usage_error(option + std::string(" takes a probability from 0 to 1"));
  }
  if (wanted.by_state && image_format_of(wanted) != topolife::pictures::image_format::csv)
    throw usage_error("--by-state is for a table; give -o FILE.csv");
  if (wanted.every == 0) throw usage_error("--every takes a number from 1 up");
  if (wanted.checkpoint) check_checkpoint(wanted);
  const bool prints_file = wanted.output == "-" || (wanted.output.empty() && (wanted.format || wanted.image));
  if (wanted.json && prints_file) {
    throw usage_error("--json and --format both want standard output; give -o FILE for the world");
  }
  if (image_format_of(wanted)) return;
  for (const std::string option : {"--size", "--surface", "--turn", "--tilt"}) {
    if (given.count(option) > 0) throw usage_error(option + " is for a picture; give -o FILE.png, .svg or .gif");
  }
  if (wanted.plays) return;
  if (wanted.delay && !wanted.every) throw usage_error("--delay needs --every, or a GIF");
  const bool prints_other_than_text = prints_file && wanted.format != topolife::file_format::text;
  if (wanted.every && prints_other_than_text)
    throw usage_error("--every prints text or JSON, and cannot go with another format");
  const bool prints_display =
      !wanted.json && !prints_other_than_text && (wanted.every || prints_file || wanted.output.empty());
  if (wanted.window && !prints_display) throw usage_error("--window is for a picture, and none is printed or saved");
}

CLI::App* add_evolving_command(CLI::App& app, const std::string& name, const std::string& help, request& wanted) {
  CLI::App& evolving = *app.add_subcommand(name, help);
  add_start_options(evolving, wanted);
  add_running_options(evolving, wanted);
  add_output_options(evolving, wanted);
  add_picture_options(evolving, wanted);
  return &evolving;
}

int dispatch(int argc, char** argv, const crew& processes) {
  CLI::App app("Conway's Game of Life in any space", processes.program());
  app.set_version_flag("--version", "topolife " TOPOLIFE_VERSION);
  app.require_subcommand(1);
  request wanted;
  census_request soups;
  wanted.threads = soups.soups.threads = processes.usual_threads();
  CLI::App& running = *add_evolving_command(app, "run", "Evolve a pattern or a soup", wanted);
  CLI::App& playing = *add_evolving_command(app, "play", "Watch and edit one in the terminal", wanted);
  const CLI::App& counting = *add_census_command(app, soups);
  std::optional<int> port;
  CLI::App& serving = *app.add_subcommand("serve", "Watch and edit one in a browser");
  serving.add_option("--port", port, "the port to listen on, at 127.0.0.1 (3023, or any that is free)")
      ->type_name("N")
      ->transform(between(0, 65'535));
  if (!processes.is_interactive()) {
    running.footer("With -o FILE.h5 all ranks write a checkpoint, which any number of them can resume.");
    playing.group("");
    serving.group("");
  }
  app.add_subcommand("rules", "List the rule families and names")->callback(list_rules);
  app.add_subcommand("topologies", "List the topologies and neighbours")->callback(list_topologies);
  app.add_subcommand("patterns", "List the patterns that have names")->callback(list_patterns);
  try {
    terminal::parse_arguments(app, argc, argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::runtime_error& problem) {
    throw usage_error(problem.what());
  }
  if ((playing || serving) && !processes.is_interactive())
    throw usage_error(processes.program() + " has run and census; to play or to serve, use topolife");
  if (serving) server::serve(port);
  if (counting) return take_census(soups, processes);
  if (!running && !playing) return 0;
  if (playing) settle_play(wanted);
  check_together(wanted, playing ? playing : running);
  return processes.run(wanted);
}

}  // namespace

ending obey(int argc, char** argv, const crew& processes) {
  // A closed pipe or a full quota is then an error like any other, and temporary files are cleared away.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef TOPOLIFE_HAS_READERS
  topolife::use_optional_readers();
#endif
  try {
    const int status = dispatch(argc, argv, processes);
    return std::cout.flush() ? ending{status} : ending{bad_input, "the output cannot be written"};
  } catch (const usage_error& problem) {
    return {bad_usage, problem.what()};
  } catch (const std::bad_alloc&) {
    return {bad_input, "the system ran out of memory"};
  } catch (const std::exception& problem) {
    return {bad_input, problem.what()};
  }
}

int announce(const ending& end) {
  if (end.complaint)
    std::cerr << "topolife: " << terminal::harmless(*end.complaint)
              << (end.status == bad_usage ? "\nSee --help.\n" : "\n");
  return end.status;
}

}  // namespace command

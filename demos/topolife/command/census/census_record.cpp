#include "command/census/census_record.hpp"

#include "base/text/text.hpp"
#include "bytes/input.hpp"
#include "command/census/census_migration.hpp"
#include "command/output/output_checks.hpp"
#include "command/output/outputs.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <filesystem>
#include <sstream>

namespace command {
namespace {

using namespace topolife;

/// A graph or a mesh is known by its links, since its file may be moved, or be changed where it is.
std::string identity_of(const any_space& topology, const std::string& name) {
  if (topology.lattice() || !topology.is_finite()) return name;
  const flat_links links = topology.links();
  std::uint64_t hash = 0;
  for (const std::size_t start : links.starts) hash = detail::mix(hash + start + 1);
  for (const std::uint32_t cell : links.neighbours) hash = detail::mix(hash + cell + 1);
  for (const double weight : links.weights) hash = detail::mix(hash + std::bit_cast<std::uint64_t>(weight));
  return fmt::format("{} of {} cells, {:016x}", name.substr(0, name.find(':')), topology.cells().size(), hash);
}

/// A rule table is known by its text too, which a saved world carries after its first line.
std::string identity_of(const any_rule& rule, const any_space& topology, const std::string& name) {
  if (detail::data_of(rule.on(topology)).sources.empty()) return name;
  std::ostringstream saved;
  write_document(saved, {any_world(topology), rule}, file_format::coords);
  std::uint64_t hash = 0;
  for (const char letter : saved.view().substr(saved.view().find('\n')))
    hash = detail::mix(hash + static_cast<unsigned char>(letter));
  return fmt::format("{}, {:016x}", name, hash);
}

std::string settings_of(const census_request& wanted, const setting& where) {
  const notation words = notation_of(where.topology, where.rule);
  const search::soup_options& soups = wanted.soups;
  const bool is_symmetric = !soups.symmetry.empty() && soups.symmetry != "C1";
  return nlohmann::json{{"topology", identity_of(where.topology, words.topology)},
                        {"neighbours", words.neighbours},
                        {"rule", identity_of(where.rule, where.topology, words.rule)},
                        {"seed", soups.seed},
                        {"prefix", soups.prefix ? nlohmann::json(*soups.prefix) : nlohmann::json()},
                        {"symmetry", is_symmetric ? nlohmann::json(soups.symmetry) : nlohmann::json()},
                        {"soup", soups.density},
                        {"side", soups.side},
                        {"limit", soups.limits.generations},
                        {"max-population", soups.limits.population}}
      .dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

void require_same_census(const tally& earlier, const std::string& settings, std::int64_t soups) {
  const nlohmann::json theirs = nlohmann::json::parse(earlier.settings);
  const nlohmann::json ours = nlohmann::json::parse(settings);
  const auto words_for = [](const nlohmann::json& value) { return value.is_null() ? "not given" : value.dump(); };
  for (const auto& [option, value] : ours.items()) {
    const nlohmann::json then = theirs.contains(option) ? theirs[option] : nlohmann::json();
    if (then != value)
      throw error(fmt::format("it is another census: its --{} was {}, and is now {}", option, words_for(then),
                              words_for(value)));
  }
  if (earlier.soups > soups)
    throw error(fmt::format("it has counted {} soups already, and --soups is only {}", earlier.soups, soups));
}

}  // namespace

census_record::census_record(const census_request& wanted, const setting& where) : wanted_(wanted) {
  counted_.settings = settings_of(wanted, where);
  if (wanted.resume.empty()) return;
  check_writable(wanted.resume);
  if (!std::filesystem::exists(wanted.resume)) return;
  detail::naming_errors(wanted.resume, [&] {
    const tally earlier = parse_tally(detail::read_text(std::filesystem::path(wanted.resume)));
    require_same_census(earlier, counted_.settings, wanted.soups.soups);
    if (const std::optional<tally> today = migrated(earlier, wanted.soups, where)) return counted_.add(*today);
    warn({wanted.resume + " has kinds whose new codes cannot be told apart, so its soups are counted again"});
  });
}

void census_record::add(const tally& later) {
  counted_.add(later);
  if (clock::now() - last_saved_ < std::chrono::duration<double>(wanted_.checkpoint)) return;
  try {
    save();
  } catch (const error& problem) {
    warn({std::string("a checkpoint failed: ") + problem.what()});
  }
}

void census_record::save() {
  last_saved_ = clock::now();
  if (!wanted_.resume.empty()) save_bytes(wanted_.resume, json_of(counted_));
}

}  // namespace command

#include "notation/rule_string.hpp"

#include <topolife/rules.hpp>
#include <topolife/topologies/stencils.hpp>

#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "notation/topology_string.hpp"
#include "notation/wide_neighbours.hpp"
#include "spelling.hpp"

#include <array>
#include <limits>
#include <utility>

namespace topolife {
namespace detail {
namespace {

constexpr std::array<catalogue_entry, 23> common_names{{
    {"conway", "B3/S23", "Conway's Game of Life"},
    {"life", "B3/S23", "the same"},
    {"highlife", "B36/S23", "has a small replicator"},
    {"seeds", "B2/S", "every cell dies, and nearly every pattern explodes"},
    {"day-and-night", "B3678/S34678", "treats life and death alike"},
    {"life-without-death", "B3/S012345678", "grows ladders"},
    {"replicator", "B1357/S1357", "every pattern copies itself"},
    {"diamoeba", "B35678/S5678", "large diamonds with restless edges"},
    {"maze", "B3/S12345", "grows corridors"},
    {"morley", "B368/S245", "slow ships"},
    {"2x2", "B36/S125", "blocks of four cells act as one"},
    {"anneal", "B4678/S35678", "borders smooth out"},
    {"brians-brain", "/2/3", "everything moves"},
    {"star-wars", "345/2/4", "ships among still walls"},
    {"tlife", "B3/S2-i34q", "Life with a common small ship"},
    {"just-friends", "B2-a/S12", "born of two that do not touch"},
    {"bosco", "R5,C0,M1,S34..58,B34..45,NM", "round bugs, at radius 5"},
    {"wireworld", "WireWorld", "electrons on wires"},
    {"lifehistory", "LifeHistory", "Life that leaves a trail"},
    {"billiard-balls", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "balls that bounce, and can compute"},
    {"critters", "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0", "reversible, with ships"},
    {"tron", "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0", "a block that is all alike flips"},
    {"scaled", "scaled", "Conway's rule carried to the topology's dimension"},
}};

std::string letters_and_digits(std::string_view text) {
  std::string plain = lower_case(text);
  std::erase_if(plain, [](char c) { return c == '-' || c == '_' || c == '\'' || c == ' '; });
  return plain;
}

struct scaled_to_fit {
  static any_rule on(const any_space& where) {
    return rules::scaled(access::data(where)->require_lattice("the scaled rule").dimensions());
  }
  static rule_traits traits() { return {}; }
  static std::string name() { return "scaled"; }
};

/// Null if the name is none of them.
const catalogue_entry* common_name(std::string_view text) {
  const auto* const found = std::ranges::find(common_names, letters_and_digits(text), [](const catalogue_entry& entry) {
    return letters_and_digits(entry.name);
  });
  return found == common_names.end() ? nullptr : found;
}

/// Nothing if it does not even look like a rule string.
std::optional<rule_string> read_built_in(std::string_view text) {
  if (const catalogue_entry* const known = common_name(text)) text = known->example;
  std::string lower = lower_case(text);
  std::erase(lower, ' ');
  if (lower == "scaled") return rule_string{.rule = fixed_rule(scaled_to_fit{})};
  if (lower == "wireworld") return rule_string{.rule = rules::wireworld};
  if (std::optional<rule_string> parsed = read_overlaid_rule(text)) return parsed;
  if (const std::optional<rules::map_rule> rule = read_map_rule(text)) return map_string(*rule);
  if (lower.size() > 1 && lower.starts_with('w') && consists_of(lower.substr(1), "0123456789")) {
    return rule_string{
        .rule = rules::wolfram(read_count(lower.substr(1))), .neighbours = topologies::moore, .usual_dimensions = 1};
  }
  if (std::optional<rule_string> parsed = read_margolus_rule(lower)) return parsed;
  if (std::optional<rule_string> parsed = read_wide_rule(lower)) return parsed;
  if (std::optional<rule_string> parsed = read_spatial_rule(lower)) return parsed;

  const bool may_be_lists =
      !lower.empty() && (lower.size() == 1 || lower.find('/') != std::string::npos || is_digit(lower[1]));
  return may_be_lists || lower == "bs" ? std::optional(read_birth_and_survival(lower)) : std::nullopt;
}

rule_string table_string(const rule_file_ptr& file) {
  const auto rule = access::face<rules::table_rule>(file);
  return {.rule = rule, .neighbours = rule.neighbours(), .takes_more_neighbours = true};
}

/// A table that is given by its path, or comes with the pattern, wins over our own names. One in a folder does not.
rule_string read_body(std::string_view text, const rule_finder& files) {
  if (const rule_file_ptr file = files.find_given(text)) return table_string(file);
  const rule_name name = parse_rule_name(text);
  const bool is_composed_or_bracketed = name.text != text;
  if (is_composed_or_bracketed) return read_composed_rule(name, files);
  std::exception_ptr problem;
  try {
    if (std::optional<rule_string> parsed = read_built_in(text)) return *std::move(parsed);
  } catch (const error&) {
    problem = std::current_exception();
  }
  for (const auto* const folders : {&files.own_folders, &files.golly_folders}) {
    if (const rule_file_ptr file = rule_finder::find_in(*folders, text)) return table_string(file);
  }
  if (problem) std::rethrow_exception(problem);
  constexpr std::array<std::string_view, 5> hand_written{"jvn29", "nobili32", "hutton32", "jvn32", "modjvn32"};
  if (std::ranges::count(hand_written, letters_and_digits(text)) != 0)
    fail(
        "it is one of the three von Neumann rules that are built into Golly; topolife lacks them, and found no rule "
        "table of that name");
  fail("it is neither a rule string nor a name that topolife knows. Nor is it a rule table: ",
       files.places_tried(text));
}

std::optional<std::string> plane_suffix(const stencil& neighbours) {
  if (neighbours == topologies::moore) return "";
  if (neighbours == topologies::von_neumann) return "V";
  for (const named_tiling& tiling : named_tilings()) {
    if (!tiling.suffix.empty() && neighbours == tiling.neighbours) return std::string(tiling.suffix);
  }
  return std::nullopt;
}

std::optional<std::string> spell_spatial(const rules::life_like& rule, int states, const stencil& neighbours) {
  if (states > 2 && (neighbours == topologies::moore || neighbours == topologies::von_neumann)) {
    return concat(spell_ranges(rule.stay(), "-"), '/', spell_ranges(rule.born(), "-"), '/', states,
                  neighbours == topologies::moore ? "/M" : "/N");
  }
  for (const char letter : std::string_view("MFCEH")) {
    if (states > 2 || spatial_stencil(static_cast<char>(letter - 'A' + 'a')) != neighbours) continue;
    // Golly writes a pair with a comma.
    const auto spell_interval = [](rules::counts::interval range) {
      const auto [first, last] = range;
      return concat(first, last == first ? "" : concat(last == first + 1 ? "," : "..", last));
    };
    return concat("3D", joined(rule.stay().intervals(), ",", spell_interval), '/',
                  joined(rule.born().intervals(), ",", spell_interval), letter == 'M' ? "" : std::string{letter});
  }
  return std::nullopt;
}

bool has_the_tiles(const stencil& given, const stencil& wanted) {
  const bool is_shifted = !wanted.name().empty() && given.name() == wanted.name() + ",shifted";
  return given == wanted || is_shifted || (given == topologies::hexagonal_rows && wanted == topologies::hexagonal);
}

struct rule_in_words {
  rule_string parsed;

  any_rule on(const any_space& where) const {
    const std::optional<lattice>& grid = where.lattice();
    if (parsed.dimensions != 0 && (!grid || grid->dimensions() != parsed.dimensions)) {
      fail("the rule ", quote(parsed.text), " is for a lattice of ", parsed.dimensions,
           " dimensions, and this topology ", grid ? concat("has ", grid->dimensions()) : "is not a lattice");
    }
    if (parsed.neighbours && !parsed.takes_more_neighbours &&
        (!grid || !has_the_tiles(grid->stencil(), *parsed.neighbours))) {
      fail("the rule ", quote(parsed.text), " is for ", neighbours_name(*parsed.neighbours),
           " neighbours, and this topology ",
           grid ? concat("has ", neighbours_name(grid->stencil())) : "is not a lattice");
    }
    if (parsed.counting && grid) require_counts_within(*parsed.counting, highest_count(*grid));
    return parsed.rule;
  }

  void require_counts_within(const rules::life_like& rule, int most) const {
    const rules::counts all = rule.born() | rule.stay();
    if (all.intervals().empty() || all.intervals().back().last <= most) return;
    fail("the rule ", quote(parsed.text), " has the count ", all.intervals().back().last, ", but a cell here has only ",
         counted(most, "neighbour"));
  }

  rule_traits traits() const { return {.states = parsed.rule.states()}; }
  std::string name() const { return spell_rule(parsed, parsed.neighbours, parsed.dimensions).text; }
};

}  // namespace

std::optional<rules::map_rule> read_map_rule(std::string_view text) {
  // A name such as "maple" is no table.
  if (!starts_with_any_case(text, "map") || std::ranges::all_of(text.substr(3), [](char c) { return c >= 'a'; })) {
    return std::nullopt;
  }
  text.remove_prefix(3);
  // A slash is a letter of base 64, so only the table's length tells it from the one before the states.
  int states = 2;
  for (const std::size_t length : {86U, 22U, 6U}) {
    if (text.size() < length) continue;
    std::string_view rest = text.substr(length);
    consume(rest, "==");
    if (consume(rest, "/") && consists_of(rest, "0123456789")) states = read_count(std::exchange(rest, ""));
    if (rest.empty()) text = text.substr(0, length);
    break;
  }
  return from_base64(text, states);
}

int read_count(std::string_view digits) {
  const std::optional<int> count = consists_of(digits, "0123456789") ? parse_integer<int>(digits) : std::nullopt;
  if (!count) fail(quote(digits), " stands where a number below 2^31 should");
  return *count;
}

rules::counts read_count_list(std::string_view list) {
  rules::counts all;
  for (const std::string_view item : words_of(list, ",")) {
    const std::size_t dash = std::min(item.find(".."), item.find('-'));
    const int first = read_count(item.substr(0, dash));
    const int last =
        dash == std::string_view::npos ? first : read_count(item.substr(dash + (item[dash] == '-' ? 1 : 2)));
    if (last < first) fail("the range ", quote(item), " runs backward");
    all = std::move(all) | rules::between(first, last);
  }
  return all;
}

int highest_count(const lattice& grid) {
  const stencil& shape = grid.stencil();
  if (!shape.has_weights()) return shape.size(grid.dimensions());
  double highest = 0;
  for (std::size_t number = 0; number < shape.classes(); ++number) {
    double sum = 0;
    for (const double weight : shape.weights_of_class(number)) sum += std::max(weight, 0.0);
    highest = std::max(highest, sum);
  }
  return static_cast<int>(std::min<double>(highest, std::numeric_limits<int>::max()));
}

rule_string counting_string(rules::life_like counting, int states, std::optional<stencil> neighbours,
                            std::size_t dimensions) {
  const any_rule rule = states == 2 ? any_rule(counting) : any_rule(rules::decaying(counting, states));
  return {.rule = rule, .counting = std::move(counting), .neighbours = std::move(neighbours), .dimensions = dimensions};
}

rule_string map_string(const rules::map_rule& rule) {
  const std::array<stencil, 3> stencils{topologies::moore, topologies::hexagonal, topologies::von_neumann};
  return {.rule = rule,
          .arranged = rule,
          .neighbours = stencils.at(static_cast<std::size_t>(rule.cells())),
          .dimensions = 2};
}

rule_string read_rule_string(std::string_view text, const rule_finder& files) {
  text = trimmed(text);
  const std::size_t colon = std::min(text.find(':'), text.size());
  rule_string parsed = naming_errors("cannot read the rule " + quote(text),
                                     [&] { return read_body(trimmed(text.substr(0, colon)), files); });
  parsed.grid = text.substr(colon);
  parsed.text = text;
  return parsed;
}

spelt_rule spell_rule(const rule_string& parsed, const std::optional<stencil>& neighbours, std::size_t dimensions) {
  const std::string& bare = parsed.rule.name();
  if (!neighbours) return {bare, false};
  if (parsed.takes_more_neighbours) return {bare, neighbours == parsed.neighbours};
  if (!parsed.counting) return {bare, parsed.neighbours.has_value() || *neighbours == topologies::moore};
  if (dimensions == 3) {
    if (const auto text = spell_spatial(*parsed.counting, parsed.rule.states(), *neighbours)) return {*text, true};
  }
  if (const std::optional<std::string> suffix = plane_suffix(*neighbours)) return {bare + *suffix, true};
  if (const std::optional<wide_neighbourhood> around = wide_neighbourhood_of(*neighbours);
      around && around->state_weights.empty())
    return {spell_wide_rule(*around, *parsed.counting, parsed.rule.states()), true};
  constexpr coordinate widest = 500;
  if (!neighbours->measure() || neighbours->reach(0) > widest) return {bare, false};
  return {rules::larger_than_life(*neighbours, *parsed.counting, parsed.rule.states()).name(), true};
}

any_rule checked_rule(rule_string parsed) {
  rule_data data = erase_rule(rule_in_words{parsed});
  data.is_fixed = true;
  data.reseed = [parsed = std::move(parsed)](std::uint64_t seed) {
    rule_string again = parsed;
    again.rule = seeded(parsed.rule, seed);
    return checked_rule(std::move(again));
  };
  return access::face<any_rule>(std::move(data));
}

namespace {

any_rule rule_without_grid(std::string_view text, const rule_finder& files) {
  rule_string parsed = read_rule_string(text, files);
  if (!parsed.grid.empty()) fail("the rule ", quote(text), " also names a grid; parse_setting reads the two together");
  return checked_rule(std::move(parsed));
}

}  // namespace

any_rule parse_rule_alone(std::string_view text) { return rule_without_grid(text, {}); }

}  // namespace detail

any_rule parse_rule(std::string_view text) {
  return detail::rule_without_grid(text, {.golly_folders = detail::usual_golly_folders()});
}

std::vector<catalogue_entry> named_rules() { return {detail::common_names.begin(), detail::common_names.end()}; }

std::vector<catalogue_entry> rule_families() {
  return {
      {"Life-like", "B36/S23", "born on 3 or 6, stays on 2 or 3; also 23/36 and b36s23"},
      {"larger counts", "B5,13/S4..17", "decimal, once a list has a comma or a range"},
      {"other neighbours", "B2/S34H", "H hex, HT tripod, V von Neumann; L, LE, LV, LI, LO, LB, LR triangles"},
      {"Generations", "345/2/4", "stay/born/states; also B2/S345/C4"},
      {"isotropic", "B3/S2-i34q", "Hensel's letters say which arrangements count"},
      {"isotropic hex", "B2o/S2m34H", "the letters o, m and p do the same on hexagons"},
      {"MAP", "MAPAAD//w", "a table of every arrangement, in base 64"},
      {"Larger than Life", "R5,C0,M1,S34..58,B34..45,NM", "radius to 500; also 5,34,45,34,58"},
      {"HROT", "R2,C2,S6-9,B7-8,NM", "the same, with lists; N takes any of Golly's shapes, masks and weights"},
      {"marked cells", "B36/S23History", "Golly's suffixes History, Super and Investigator"},
      {"Wolfram", "W30", "on a line; on a plane, row by row"},
      {"3-d", "3D4,5/5", "Golly's, with suffixes F, C, E, H; also Bays' 4555, and 4/4/5/M"},
      {"Margolus", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "what replaces each 2x2 block; also MS,D0;8;..."},
      {"in turn", "B3/S23|B36/S23", "one rule for each generation"},
      {"asynchronous", "asynchronous(B3/S23,0.9,7)", "a probability and a seed; also --synchrony"},
      {"noisy", "noisy(B3/S23,0.01,7)", "the same; also --noise"},
      {"second order", "second-order(B3/S23)", "four states, and reversible"},
      {"with a grid", "B3/S23:T30,20", "Golly's :P, :T, :K, :C and :S"},
  };
}

}  // namespace topolife

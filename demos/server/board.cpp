// From the page's words to a world. Nothing here opens a file, and sizes are checked before the work that they cause.
#include "server/board.hpp"

#include <topolife/census.hpp>
#include <topolife/rules/life_like.hpp>
#include <topolife/topologies.hpp>

#include <algorithm>
#include <sstream>

namespace server {
namespace {

using namespace topolife;

std::string kind_in(std::string_view name) {
  std::string kind(name.substr(0, name.find(':')));
  for (char& c : kind) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return kind;
}

void require_few(double cells) {
  if (cells > most_cells) throw error("the page shows at most " + std::to_string(most_cells) + " cells");
}

/// Whether a kind of topology is in the catalogue, with or without a file to read.
bool is_kind(std::string_view kind, bool reads_file) {
  return std::ranges::any_of(named_topologies(), [&](const catalogue_entry& entry) {
    return entry.name == kind && entry.example.ends_with(":FILE") == reads_file;
  });
}

reading_options no_files() { return {.opens_named_files = false}; }

/// Only the kinds that are known to read no file are let through.
void vet(const notation& words) {
  const std::string kind = kind_in(words.topology);
  // Even counting a vast stencil is slow, so its numbers are looked at first.
  constexpr std::size_t longest_name = 2000;
  const auto is_digit = [](char c, bool /*wanted*/) { return c >= '0' && c <= '9'; };
  if (words.neighbours.size() > longest_name || !std::ranges::search_n(words.neighbours, 3, true, is_digit).empty()) {
    throw error("the page allows a cell at most 1000 neighbours, and none further than 99 cells away");
  }
  if (!kind.empty() && !is_kind(kind, false)) {
    throw error("the page opens no files by name, and knows no such topology; paste a graph or a mesh in instead");
  }
  if (kind == "geodesic" || kind == "penrose") {
    const std::string_view number =
        std::string_view(words.topology).substr(std::min(kind.size() + 1, words.topology.size()));
    whole_number(number, 0, kind == "geodesic" ? 63 : 9, "size");
  }
}

void vet(const any_space& topology) {
  constexpr int most_neighbours = 1000;
  if (topology.is_finite()) require_few(static_cast<double>(topology.cells().size()));
  const std::optional<lattice>& grid = topology.lattice();
  if (grid && grid->stencil().size(grid->dimensions()) > most_neighbours) {
    throw error("the page allows a cell at most " + std::to_string(most_neighbours) + " neighbours");
  }
}

setting vetted_setting(const notation& words) {
  vet(words);
  setting where = parse_setting(words, no_files());
  vet(where.topology);
  return where;
}

/// A rule that is known to be lively with these neighbours; an empty string is the default rule.
std::string usual_rule(std::string_view kind, std::string_view neighbours) {
  if (neighbours.starts_with("hex") || kind == "geodesic" || kind == "hyperbolic") return "B2/S34";
  if (neighbours == "triangle") return "B45/S34";
  const bool has_few = neighbours == "triangle-edges" || neighbours == "von-neumann" || neighbours == "edges";
  return has_few ? "B2/S12" : "";
}

any_rule rule_on(const any_space& topology, const std::string& text) {
  return blaming("rule", [&] {
    return (text.empty() ? any_rule(rules::by_default) : detail::parse_rule_alone(text)).on(topology);
  });
}

board board_from_text(const form& sent) {
  const any_space topology = blaming("pattern", [&sent]() -> any_space {
    using namespace topologies;
    if (sent.body.empty()) throw error("paste or drop an edge list or an OBJ file here");
    std::istringstream in(sent.body);
    if (sent["topology"] == "mesh")
      return read_mesh(in, sent["neighbours"] == "corners" ? across::corners : across::edges);
    return read_graph(in, sent["topology"] == "digraph" ? edges_are::directed : edges_are::undirected);
  });
  blaming("pattern", [&topology] { vet(topology); });
  return {{any_world(topology), rule_on(topology, sent["rule"])}};
}

}  // namespace

void board::lay_out(bool as_surface) {
  const any_space topology = contents.world.topology();
  pictures::style look{.size = 250, .as_surface = as_surface && pictures::has_surface(topology)};
  const std::optional<lattice>& grid = topology.lattice();
  if (grid && !grid->extent()) {
    any_region window = pictures::window_for(contents.world);
    double cells = 1;
    for (std::size_t axis = 0; axis < grid->dimensions(); ++axis) {
      const coordinate needed = window.max[axis] - window.min[axis] + 1;
      const coordinate usual = grid->dimensions() <= 2 ? std::clamp<coordinate>(needed + 24, 40, 200) : 8;
      const coordinate length = axis < span.size() ? span[axis] : usual;
      if (grid->axes()[axis].ends == gluing::unbounded) {
        window.min[axis] += needed > length && axis >= span.size() ? 0 : (needed - length) / 2;
        window.max[axis] = window.min[axis] + length - 1;
      }
      cells *= static_cast<double>(window.max[axis] - window.min[axis] + 1);
    }
    require_few(cells);
    look.window = window;
  }
  // Off a lattice, an endless topology shows the same part about its origin whatever lives there.
  shown = pictures::scene_of(grid ? contents.world : any_world(topology), look);
}

board make_board(const form& sent) {
  const std::string kind = sent["topology"];
  if (is_kind(kind, true)) return board_from_text(sent);

  notation words{kind + ':' + sent["size"], sent["neighbours"], sent["rule"]};
  any_point span;
  if (kind == "infinite") {
    const any_space window = blaming("size", [&sent] { return vetted_setting({"box:" + sent["size"]}).topology; });
    const std::optional<any_region> extent = window.lattice()->extent();
    if (!extent) throw field_error("size", "this is how much to show, and cannot be inf");
    span = extent->max + any_point::filled(extent->max.size(), 1);
    words.topology = "infinite:" + std::to_string(span.size()) + 'd';
  }
  blaming("size", [&words] { vetted_setting({words.topology, words.neighbours}); });
  if (words.rule.empty()) words.rule = usual_rule(kind, words.neighbours);
  const setting where = blaming("rule", [&words] { return vetted_setting(words); });
  return {{any_world(where.topology), where.rule, {}, where.warnings}, span};
}

board open_board(const form& sent, const board& present) {
  return blaming("pattern", [&]() -> board {
    const bool is_named = !sent["name"].empty();
    const auto open = [&](const notation& overrides) {
      document opened =
          is_named ? open_named(sent["name"], overrides, no_files()) : parse_document(sent.body, overrides, no_files());
      vet(opened.world.topology());
      return board{std::move(opened)};
    };
    const notation stated = is_named ? notation{} : stated_notation(sent.body);
    vet(stated);
    if (!stated.topology.empty() || stated.rule.find(':') != std::string::npos) {
      vetted_setting(stated);
      return open({});
    }
    const any_space topology = present.contents.world.topology();
    if (!topology.lattice() || !topology.is_finite()) return open({});
    try {
      return open({.topology = notation_of(topology, present.contents.rule).topology});
    } catch (const error&) {
      return open({});
    }
  });
}

document with_rule(const document& present, const std::string& rule) {
  const any_space topology = present.world.topology();
  const any_rule next = rule_on(topology, rule);
  const bool keeps_states = next.states() >= present.rule.states();
  return {keeps_states ? present.world : any_world(as<bool>(present.world)), next, present.about};
}

}  // namespace server

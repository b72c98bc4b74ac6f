#include "server/actions.hpp"

#include <topolife/core.hpp>
#include <topolife/pictures.hpp>

#include "server/replies.hpp"

#include <chrono>
#include <sstream>

namespace server {
namespace {

using namespace topolife;

/// Of a topology with no end, only what is shown is filled, and of a lattice only the middle of that.
any_world soup_on(const board& table, std::uint64_t seed) {
  const any_space topology = table.contents.world.topology();
  const soup state(0.35, seed);
  if (topology.is_finite()) return world(topology, state);

  std::vector<any_cell> live;
  std::ranges::copy_if(table.shown.cells, std::back_inserter(live), state);
  if (!topology.lattice()) return {topology, live};
  const auto first = table.shown.cells.front().get<any_point>();
  const auto last = table.shown.cells.back().get<any_point>();
  std::erase_if(live, [&](const any_cell& cell) {
    for (std::size_t axis = 0; axis < first.size(); ++axis) {
      const coordinate margin = topology.lattice()->axes()[axis].length == 0 ? (last[axis] - first[axis]) / 4 : 0;
      if (cell.coordinates()[axis] < first[axis] + margin || cell.coordinates()[axis] > last[axis] - margin)
        return true;
    }
    return false;
  });
  return {topology, live};
}

/// A line of spaceships along a strip, whose edge would wreck a glider, and otherwise a field of gliders.
any_world fleet_on(const any_space& topology) {
  const std::optional<lattice>& grid = topology.lattice();
  if (!grid || grid->dimensions() != 2 || !grid->extent()) throw error("ships need a bounded grid of two dimensions");
  const any_region extent = *grid->extent();
  const any_point size = extent.max - extent.min;
  const bool is_strip = grid->axes()[1].ends == gluing::open;
  const any_world ship = open_named(is_strip ? "spaceship" : "glider").world;
  constexpr coordinate apart = 12;
  std::vector<any_cell> live;
  for (coordinate y = is_strip ? std::max<coordinate>((size[1] / 2) - 1, 0) : 1; y + 3 < size[1];
       y += is_strip ? size[1] : apart) {
    for (coordinate x = 1; x + (apart / 2) < size[0]; x += apart) {
      for (const any_cell& cell : live_cells(ship))
        live.emplace_back(extent.min + any_point{x, y} + cell.get<any_point>());
    }
  }
  return {topology, live};
}

any_world filled(const board& table, const form& sent) {
  const any_space topology = table.contents.world.topology();
  if (sent["start"] == "ships") return blaming("start", [&topology] { return fleet_on(topology); });
  if (sent["start"] != "soup") return {topology};
  return soup_on(table, whole_number<std::uint64_t>(sent["seed"], 0, 1'000'000'000, "start"));
}

/// However far was asked for, it stops after a moment.
any_world stepped(const document& contents, const form& sent) {
  // The sparse engine is the slowest, and a hyperbolic world can treble at every step.
  constexpr std::int64_t most_sparse_cells = 50'000;
  const bool is_sparse = last_engine(contents.world) == engine::sparse;
  if (is_sparse && population(contents.world) > most_sparse_cells) {
    throw error("the page follows at most 50000 live cells on this topology; the command can go further");
  }
  // Its work would be done only when the cells are asked for, where nothing could stop it.
  if (choose_engine(contents.world, contents.rule).engine == engine::light_cone) {
    throw error("this rule would bring endless cells to life here, which the page cannot follow");
  }
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  std::stop_source stop;
  const auto watch_clock = [&](std::int64_t /*generation*/) {
    if (std::chrono::steady_clock::now() > deadline) stop.request_stop();
  };
  return contents.world | evolve(contents.rule, whole_number(sent["steps"], 1, 1000, "run"),
                                 {.progress = watch_clock, .stop = stop.get_token()});
}

/// The body lists places among the cells shown.
any_world painted(const board& table, const form& sent) {
  std::vector<any_cell> cells;
  std::istringstream list(sent.body);
  for (std::string word; cells.size() < most_cells && list >> word;) {
    cells.push_back(table.shown.cells[whole_number<std::size_t>(word, 0, table.shown.cells.size() - 1, "run")]);
  }
  const int state = whole_number(sent["state"], 0, table.contents.rule.states() - 1, "run");
  return table.contents.world.with(cells, static_cast<any_state>(state));
}

std::string download(const board& table, const form& sent) {
  const document& contents = table.contents;
  if (const auto format = pictures::image_format_for('.' + sent["format"])) {
    pictures::style look{.palette = pictures::palette_for(contents.rule.states())};
    look.as_surface = table.shown.is_solid && pictures::has_surface(contents.world.topology());
    pictures::recording picture(*format, look);
    picture.add(contents.world);
    return picture.bytes();
  }
  constexpr std::int64_t most_listed = 2'000'000;
  if (population(contents.world) > most_listed) throw error("the page saves at most 2000000 live cells");
  const file_format format = parse_format(sent["format"]);
  if (format == file_format::cells || format == file_format::text) {
    const any_region window = pictures::window_for(contents.world);
    double cells = 1;
    for (const coordinate span : window.max - window.min) cells *= static_cast<double>(span);
    if (cells > most_listed) throw error("this world is too wide for a format that writes every cell; try RLE");
  }
  std::ostringstream out;
  write_document(out, contents, format);
  return out.str();
}

}  // namespace

void actions::forget(const std::string& page) {
  std::erase_if(boards_, [&page](const auto& entry) { return entry.first == page; });
}

board& actions::keep(const std::string& page, board made) {
  constexpr std::size_t most_pages = 8;
  forget(page);
  if (boards_.size() == most_pages) boards_.pop_back();
  return boards_.emplace_front(page, std::move(made)).second;
}

board& actions::find(const std::string& page) {
  const auto entry = std::ranges::find(boards_, page, &std::pair<std::string, board>::first);
  if (entry == boards_.end()) throw error("the server no longer has this page's world; choose a space again");
  boards_.splice(boards_.begin(), boards_, entry);
  return entry->second;
}

reply actions::dispatch(const std::string& action, const form& sent) {
  const bool as_surface = sent["surface"] == "true";
  if (action == "catalogue") return {catalogue_json()};
  if (action == "leave") {
    forget(sent["page"]);
    return {"{}"};
  }
  if (action == "make" || action == "open" || action == "view") {
    board made = action == "make" ? make_board(sent) : find(sent["page"]);
    if (action == "open") made = open_board(sent, made);
    blaming(action == "open" ? "pattern" : "size", [&] { made.lay_out(as_surface); });
    if (action == "make") made.contents.world = filled(made, sent);
    reply answer{scene_json(made)};
    keep(sent["page"], std::move(made));
    return answer;
  }

  board& table = find(sent["page"]);
  if (action == "neighbours") {
    return {neighbours_json(table, whole_number<std::size_t>(sent["cell"], 0, table.shown.cells.size() - 1, "run"))};
  }
  if (action == "download")
    return {blaming("download", [&] { return download(table, sent); }), "application/octet-stream"};
  document next = table.contents;
  if (action == "step") {
    next.world = stepped(next, sent);
  } else if (action == "paint") {
    next.world = painted(table, sent);
  } else if (action == "fill") {
    next = {filled(table, sent), next.rule};
  } else if (action == "rule") {
    next = with_rule(next, sent["rule"]);
  } else {
    throw error("there is no such action");
  }
  reply answer{frame_json(next, table.shown)};
  table.contents = std::move(next);
  return answer;
}

reply actions::perform(const std::string& action, const form& sent) {
  const std::scoped_lock lock(mutex_);
  try {
    return blaming("run", [&] { return dispatch(action, sent); });
  } catch (const field_error& problem) {
    return {.body = error_json(problem), .status = 400};
  }
}

}  // namespace server

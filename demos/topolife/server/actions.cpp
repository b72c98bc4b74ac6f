#include "server/actions.hpp"

#include <topolife/error.hpp>

#include "server/changes.hpp"
#include "server/downloads.hpp"
#include "server/replies.hpp"

namespace server {
namespace {

std::optional<world_name> world_asked_about(const question& asked) {
  const json named = asked.fields.value("world", json());
  if (named.is_null()) return std::nullopt;
  return world_name{named.at("step"), count_from(named.at("elapsed"))};
}

answer dispatch(workshop& shop, const std::string& action, const question& asked) {
  if (action == "catalogue") return catalogue();

  const std::optional<world_name> wanted = world_asked_about(asked);
  const std::optional<dated_board> reached = wanted ? shop.boards.toward(*wanted) : dated_board{blank_board()};
  if (!reached) return {.status = 409};
  const auto& [table, elapsed] = *reached;
  if (action == "frame") {
    // A world on the way is worth showing.
    answer frame = frame_of(table, asked);
    frame.fields["elapsed"] = std::to_string(elapsed);
    return frame;
  }
  if (wanted && elapsed < wanted->elapsed) return {.fields = {{"elapsed", std::to_string(elapsed)}}, .status = 202};

  if (action == "change") {
    shop.boards.keep(asked.fields.at("step"), changed(table, {asked.fields.at("change"), asked.file}));
    return {};
  }
  if (action == "shape") return shape_of(table, asked);
  if (action == "cell") return cell_of_board(table, asked);
  if (action == "objects") return shop.settling.objects_in(wanted.value_or(world_name{}), table);
  if (action == "download") return download(table, asked);
  throw topolife::error("there is no such action");
}

}  // namespace

answer perform(workshop& shop, const std::string& action, std::string_view fields, std::string_view file) {
  try {
    const auto is_shallow = [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
      return depth < 16 ? true : throw topolife::error("the question is nested too deeply");
    };
    const question asked{json::parse(fields, is_shallow), file};
    try {
      return dispatch(shop, action, asked);
    } catch (const topolife::limit_error&) {
      if (!shop.boards.forget_others()) throw;
      return dispatch(shop, action, asked);
    }
  } catch (const std::exception& problem) {
    return {.fields = {{"message", problem.what()}}, .status = 400};
  }
}

}  // namespace server

#include "server/actions.hpp"

#include <topolife/error.hpp>

#include "server/changes.hpp"
#include "server/downloads.hpp"
#include "server/replies.hpp"

namespace server {
namespace {

reply reply_with(const answer& given, int status = 200) {
  return {status, given.fields.dump(-1, ' ', true, json::error_handler_t::replace) + '\n' + given.bytes};
}

std::optional<world_name> world_asked_about(const question& asked) {
  const json named = asked.fields.value("world", json());
  if (named.is_null()) return std::nullopt;
  return world_name{named.at("step"), count_from(named.at("elapsed"))};
}

}  // namespace

reply actions::dispatch(const std::string& action, const question& asked) {
  if (action == "catalogue") return reply_with(catalogue());

  const std::optional<world_name> wanted = world_asked_about(asked);
  const std::optional<dated_board> reached = wanted ? boards_.toward(*wanted) : dated_board{blank_board()};
  if (!reached) return reply_with({}, 409);
  const auto& [table, elapsed] = *reached;
  if (action == "frame") {
    // A world on the way is worth showing.
    answer frame = frame_of(table, asked);
    frame.fields["elapsed"] = std::to_string(elapsed);
    return reply_with(frame);
  }
  if (wanted && elapsed < wanted->elapsed) return reply_with({}, 202);

  if (action == "change") {
    boards_.keep(asked.fields.at("step"), changed(table, {asked.fields.at("change"), asked.file}));
    return reply_with({});
  }
  if (action == "shape") return reply_with(shape_of(table, asked));
  if (action == "cell") return reply_with(cell_of_board(table, asked));
  if (action == "objects") return reply_with(objects_of(table));
  if (action == "download") return reply_with(download(table, asked));
  throw topolife::error("there is no such action");
}

reply actions::perform(const std::string& action, std::string_view fields, std::string_view file) {
  const std::scoped_lock lock(mutex_);
  try {
    const auto is_shallow = [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
      return depth < 16 ? true : throw topolife::error("the question is nested too deeply");
    };
    const question asked{json::parse(fields, is_shallow), file};
    try {
      return dispatch(action, asked);
    } catch (const topolife::limit_error&) {
      if (!boards_.forget_others()) throw;
      return dispatch(action, asked);
    }
  } catch (const std::exception& problem) {
    return reply_with({{{"message", problem.what()}}}, 400);
  }
}

}  // namespace server

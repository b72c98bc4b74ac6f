// This has a folder to itself, so that nauty's macros reach no other source.
#include "nauty/canonical_form.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>
#include <utility>

#include <nausparse.h>

namespace topolife::detail {
namespace {

/// nauty recurses once for each part of a graph that could be swapped with another, and takes cubic time in that depth.
constexpr int deepest_search = 1024;

/// An exception cannot pass through nauty, so it is kept here while nauty is asked to return.
thread_local std::exception_ptr cause_of_ending;

void watch_search(graph* /*shape*/, int* /*order*/, int* /*parts*/, int depth, int /*cells*/, int /*target*/,
                  int /*code*/, int /*words*/, int vertices) {
  try {
    heed_interruption(static_cast<std::size_t>(vertices));
    if (depth > deepest_search)
      fail<limit_error>("an object cannot be named, as more than ", deepest_search, " of its parts can change places");
  } catch (...) {
    cause_of_ending = std::current_exception();
    nauty_kill_request = 1;
  }
}

/// The vertices in nauty's canonical order, which keeps those of each colour together.
std::vector<int> canonical_order(const coloured_graph& shape) {
  const std::size_t count = shape.colours.size();
  std::vector<std::vector<int>> around(count);
  for (const auto& [one, other] : shape.edges) {
    around[static_cast<std::size_t>(one)].push_back(other);
    around[static_cast<std::size_t>(other)].push_back(one);
  }
  std::vector<std::size_t> starts;
  std::vector<int> degrees;
  std::vector<int> ends;
  for (const std::vector<int>& list : around) {
    starts.push_back(ends.size());
    degrees.push_back(static_cast<int>(list.size()));
    ends.insert(ends.end(), list.begin(), list.end());
  }
  const auto colour_of = [&shape](int vertex) -> const std::string& {
    return shape.colours[static_cast<std::size_t>(vertex)];
  };
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, colour_of);
  std::vector<int> goes_on(count);
  for (std::size_t k = 0; k + 1 < count; ++k) goes_on[k] = colour_of(order[k]) == colour_of(order[k + 1]) ? 1 : 0;

  SG_DECL(given);
  given.nv = static_cast<int>(count);
  given.nde = given.elen = ends.size();
  given.vlen = given.dlen = count;
  given.v = starts.data();
  given.d = degrees.data();
  given.e = ends.data();
  SG_DECL(relabelled);
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  options.usernodeproc = watch_search;
  statsblk statistics;
  std::vector<int> orbits(count);
  static std::mutex mutex;  // Some builds of nauty keep their workspace in statics.
  const std::scoped_lock lock(mutex);
  sparsenauty(&given, order.data(), goes_on.data(), orbits.data(), &options, &statistics, &relabelled);
  SG_FREE(relabelled);
  for (void (*const release)() : {nauty_freedyn, nautil_freedyn, nausparse_freedyn}) release();
  nauty_kill_request = 0;
  if (cause_of_ending) std::rethrow_exception(std::exchange(cause_of_ending, nullptr));
  return order;
}

}  // namespace

std::string canonical_form(const coloured_graph& shape) {
  std::string text;
  std::vector<int> place_of(shape.colours.size());
  for (int place = 0; const int vertex : canonical_order(shape)) {
    place_of[static_cast<std::size_t>(vertex)] = place++;
    (text += shape.colours[static_cast<std::size_t>(vertex)]) += ';';
  }
  std::vector<std::pair<int, int>> edges;
  edges.reserve(shape.edges.size());
  for (const auto& [one, other] : shape.edges)
    edges.emplace_back(std::minmax(place_of[static_cast<std::size_t>(one)], place_of[static_cast<std::size_t>(other)]));
  std::ranges::sort(edges);
  for (const auto& [one, other] : edges) text += std::to_string(one) + '-' + std::to_string(other) + ';';
  return text;
}

}  // namespace topolife::detail

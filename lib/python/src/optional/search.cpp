#include <topolife/search.hpp>

#include "module.hpp"
#include "rules/native_rule.hpp"
#include "spaces.hpp"
#include "worlds.hpp"

#include <nanobind/stl/map.h>

#include <future>
#include <mutex>

namespace topolife::python {
namespace {

/// From the `_Soups` of `search.py`.
search::soup_options to_options(nb::handle given) {
  std::vector<std::function<any_cell(const any_cell&)>> maps;
  for (const nb::handle map : given.attr("invariant_under"))
    maps.push_back(as_cell_map(nb::borrow(map), cell_form(given.attr("form"))));
  return {
      .density = nb::cast<double>(given.attr("density")),
      .side = nb::cast<coordinate>(given.attr("side")),
      .soups = nb::cast<std::int64_t>(given.attr("soups")),
      .seed = nb::cast<std::uint64_t>(given.attr("seed")),
      .prefix = nb::cast<std::optional<std::string>>(given.attr("prefix")),
      .limits = {nb::cast<std::int64_t>(given.attr("generations")), nb::cast<std::int64_t>(given.attr("population"))},
      .threads = nb::cast<unsigned>(given.attr("threads")),
      .symmetry = nb::cast<std::string>(given.attr("symmetry")),
      .invariant_under = std::move(maps)};
}

nb::tuple from_object(const search::object& one) {
  return nb::make_tuple(one.code, one.period, one.moves, to_tuple(one.shift), native_world{one.world});
}

nb::list from_objects(const std::vector<search::object>& objects) { return to_list(objects, from_object); }

/// Only the main thread hears of Ctrl-C, and one that joined in the soups might be idle just then. So the work is left
/// to others, while this one calls `meanwhile` now and then. What that throws stops the work.
template <std::invocable Work, std::invocable Meanwhile>
auto on_other_threads(search::settling_limits& limits, const Work& work, const Meanwhile& meanwhile) {
  return without_python([&] {
    std::stop_source stop;
    limits.stop = stop.get_token();
    auto result = std::async(std::launch::async, work);
    try {
      for (bool is_done = false; !is_done;) {
        is_done = result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
        heed_signals();
        meanwhile();
      }
    } catch (const raised_in_python&) {
      stop.request_stop();
      throw;
    }
    return result.get();
  });
}

/// `each` is called on this thread, with lists of seeds and what their soups left.
nb::tuple census_of(const any_space& where, const native_rule& rule, nb::handle given, const maybe_object& each) {
  std::mutex mutex;
  std::vector<std::pair<std::uint64_t, search::soup_result>> waiting;
  search::soup_options options = to_options(given);
  if (each) {
    options.each = [&](std::uint64_t seed, const search::soup_result& left) {
      const std::scoped_lock lock(mutex);
      waiting.emplace_back(seed, left);
    };
  }
  const auto deliver = [&] {
    std::unique_lock lock(mutex);
    const auto done = std::exchange(waiting, {});
    lock.unlock();
    if (!done.empty()) with_python([&] { (*each)(done); });
  };
  const search::census_result found =
      on_other_threads(options.limits, [&] { return search::census(where, rule.get(), options); }, deliver);
  const auto as_tuple = [](const search::kind& one) {
    return nb::make_tuple(one.count, from_object(one.example), one.seed);
  };
  return nb::make_tuple(found.soups, to_list(found.kinds, as_tuple), found.unsettled);
}

nb::list cycles_of(const any_space& where, const native_rule& rule, nb::handle given) {
  search::soup_options options = to_options(given);
  const auto cycles =
      on_other_threads(options.limits, [&] { return search::cycles_of_soups(where, rule.get(), options); }, [] {});
  return to_list(cycles, from_cycle);
}

native_world one_soup(const any_space& where, nb::handle given) {
  const search::soup_options options = to_options(given);
  return without_python([&] { return native_world{search::soup_of(where, options, options.seed)}; });
}

nb::list objects_of(const native_world& source, const native_rule& rule, std::int64_t generations, std::int64_t cells) {
  const any_world w = source.as_bytes();
  return from_objects(without_python([&] { return search::objects(w, rule.get(), {generations, cells}); }));
}

nb::object settled(const native_world& source, const native_rule& rule, std::int64_t generations, std::int64_t cells) {
  const any_world w = source.as_bytes();
  const auto ash = without_python([&] { return search::settle(w, rule.get(), {generations, cells}); });
  return ash ? nb::object(nb::make_tuple(ash->generation, from_objects(ash->objects))) : nb::none();
}

}  // namespace

void bind_search(nb::module_& module) {
  module.def("census", census_of);
  module.def("cycles_of_soups", cycles_of);
  module.def("soup_of", one_soup);
  module.def("objects", objects_of);
  module.def("settle", settled);
}

}  // namespace topolife::python

// Topologies from a Python function, and from lists of links.
#include "spaces.hpp"

#include <unordered_map>

namespace topolife::python {
namespace {

using link_list = std::vector<weighted_link<any_cell>>;

/// The package has made each function give a list: of cells or, where there are weights, of cells and weights.
struct function_topology {
  cell_form form;
  callback neighbours_of;
  callback readers_of;
  callback membership;
  callback outline_of;
  std::optional<any_cell> start;
  bool is_weighted;

  link_list operator()(const any_cell& cell) const { return links(neighbours_of, cell); }
  bool has_weights() const { return is_weighted; }
  bool knows_readers() const { return static_cast<bool>(readers_of); }
  bool knows_weights_of_readers() const { return is_weighted; }
  link_list readers(const any_cell& cell) const { return links(readers_of, cell); }
  std::optional<any_cell> origin() const { return start; }

  bool contains(const any_cell& cell) const {
    return !membership ||
           with_python([&] { return static_cast<bool>(nb::bool_(membership.get()(form.to_object(cell)))); });
  }

  polygon outline(const any_cell& cell) const {
    if (!outline_of) return {};
    return with_python([&] { return to_polygon(outline_of.get()(form.to_object(cell))); });
  }

  link_list links(const callback& function, const any_cell& cell) const {
    return with_python([&] {
      link_list found;
      for (const nb::handle link : function.get()(form.to_object(cell))) {
        found.push_back(is_weighted ? weighted_link<any_cell>{form.adopt(link[0]), nb::cast<double>(link[1])}
                                    : weighted_link<any_cell>{form.adopt(link)});
      }
      return found;
    });
  }
};

any_space function_space(nb::handle form, const nb::object& neighbours, const maybe_object& readers,
                         const maybe_object& contains, const maybe_object& outline, const nb::list& origins,
                         bool is_weighted) {
  const cell_form cells(form);
  const function_topology topology{.form = cells,
                                   .neighbours_of = callback(neighbours),
                                   .readers_of = callback(readers),
                                   .membership = callback(contains),
                                   .outline_of = callback(outline),
                                   .start = origins.empty() ? std::nullopt : std::optional(cells.adopt(origins[0])),
                                   .is_weighted = is_weighted};
  return without_python([&] { return any_space(topology); });
}

class listed_topology {
 public:
  listed_topology(const cell_form& form, const nb::list& cells, const nb::list& neighbours, nb::handle weights,
                  nb::handle outlines) {
    for (const nb::handle cell : cells) {
      is_counted_ = is_counted_ && PyLong_CheckExact(cell.ptr()) && cell.equal(nb::int_(cells_.size()));
      cells_.push_back(form.adopt(cell));
    }
    // Python's own table is the quicker for all the links, since their objects need not be converted.
    const nb::dict places;
    for (std::size_t place = 0; !is_counted_ && place < cells_.size(); ++place) {
      places[cells[place]] = place;
      numbers_.emplace(cells_[place], place);
    }
    const auto place_of = [&](nb::handle cell) {
      const auto place = is_counted_ ? nb::cast<std::uint32_t>(nb::int_(cell)) : nb::cast<std::uint32_t>(places[cell]);
      if (place >= cells_.size()) throw nb::key_error("a neighbour is not among the cells");
      return place;
    };
    links_.starts.push_back(0);
    for (const nb::handle around : neighbours) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      for (const nb::handle other : around) links_.neighbours.push_back(place_of(other));
      links_.starts.push_back(links_.neighbours.size());
    }
    for (const nb::handle weight : weights) links_.weights.push_back(nb::cast<double>(weight));
    for (const nb::handle outline : outlines) outlines_.push_back(to_polygon(outline));
  }

  link_list operator()(const any_cell& cell) const {
    const std::size_t number = number_of(cell);
    link_list found;
    found.reserve(links_[number].size());
    for (std::size_t link = links_.starts[number]; link < links_.starts[number + 1]; ++link)
      found.push_back({cells_[links_.neighbours[link]], has_weights() ? links_.weights[link] : 1});
    return found;
  }

  bool has_weights() const { return !links_.weights.empty(); }
  const std::vector<any_cell>& cells() const { return cells_; }
  polygon outline(const any_cell& cell) const { return outlines_.empty() ? polygon{} : outlines_[number_of(cell)]; }

 private:
  std::size_t number_of(const any_cell& cell) const {
    if (!is_counted_) return numbers_.at(cell);
    const auto number = static_cast<std::size_t>(cell.holds<int>() ? cell.get<int>() : cell.get<coordinate>());
    if (number >= cells_.size()) throw std::out_of_range("the topology has no such cell");
    return number;
  }

  /// The cells are 0, 1, 2 and so on, and so need no table.
  bool is_counted_ = true;
  std::vector<any_cell> cells_;
  std::unordered_map<any_cell, std::uint32_t> numbers_;
  flat_links links_;
  std::vector<polygon> outlines_;
};

any_space listed_space(nb::handle form, const nb::list& cells, const nb::list& neighbours, nb::handle weights,
                       nb::handle outlines) {
  listed_topology topology(cell_form(form), cells, neighbours, weights, outlines);
  return without_python([&] { return any_space(std::move(topology)); });
}

}  // namespace

polygon to_polygon(nb::handle corners) {
  polygon outline;
  for (const nb::handle corner : corners) {
    const auto along = [corner](int axis) { return static_cast<double>(nb::float_(corner[axis])); };
    outline.push_back({along(0), along(1), nb::len(corner) > 2 ? along(2) : 0});
  }
  return outline;
}

std::function<bool(const any_cell&)> as_cell_test(const nb::object& function, const cell_form& form) {
  return [test = callback(function), form](const any_cell& cell) {
    return with_python([&] { return static_cast<bool>(nb::bool_(test.get()(form.to_object(cell)))); });
  };
}

std::function<any_cell(const any_cell&)> as_cell_map(const nb::object& function, const cell_form& form) {
  return [map = callback(function), form](const any_cell& cell) {
    return with_python([&] { return form.adopt(map.get()(form.to_object(cell))); });
  };
}

void bind_own_spaces(nb::module_& module) {
  module.def("function_space", function_space);
  module.def("listed_space", listed_space);
}

}  // namespace topolife::python

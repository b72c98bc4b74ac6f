#include "cells.hpp"

#include <topolife/error.hpp>

#include <ostream>
#include <utility>

namespace topolife::python {
namespace {

/// A cell that only Python can compare.
struct object_cell {
  kept_object object;
  std::uint64_t hash = 0;

  friend bool operator==(const object_cell& left, const object_cell& right) {
    if (left.hash != right.hash) return false;
    return left.object.get().is(right.object.get()) ||
           with_python([&] { return left.object.get().equal(right.object.get()); });
  }

  friend std::ostream& operator<<(std::ostream& out, const object_cell& cell) {
    return out << with_python([&cell] { return from_text(nb::repr(cell.object.get())); });
  }
};

}  // namespace
}  // namespace topolife::python

template <>
struct std::hash<topolife::python::object_cell> {
  std::size_t operator()(const topolife::python::object_cell& cell) const { return cell.hash; }
};

namespace topolife::python {
namespace {

using cell_pair = std::pair<any_cell, any_cell>;

/// The places in a `Form`.
enum form_field : std::uint8_t { kind_field, dimensions_field, parts_field, originals_field };

std::optional<coordinate> exact_integer(nb::handle object) {
  if (!PyLong_CheckExact(object.ptr())) return std::nullopt;
  int overflow = 0;
  const coordinate value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
  return overflow == 0 && value > -coordinate_limit && value < coordinate_limit ? std::optional(value) : std::nullopt;
}

/// Nothing unless it is an `int`, a `str` or a `tuple` of a few `int`, of just those types.
std::optional<any_cell> plain_cell(nb::handle object) {
  if (const std::optional<coordinate> number = exact_integer(object)) return any_cell(*number);
  if (PyUnicode_CheckExact(object.ptr())) return any_cell(from_text(object));
  if (!PyTuple_CheckExact(object.ptr())) return std::nullopt;
  const auto tuple = nb::borrow<nb::tuple>(object);
  if (tuple.empty() || tuple.size() > max_dimensions) return std::nullopt;
  any_point place = any_point::filled(tuple.size());
  for (std::size_t axis = 0; const nb::handle part : tuple) {
    const std::optional<coordinate> along = exact_integer(part);
    if (!along) return std::nullopt;
    place[axis++] = *along;
  }
  return any_cell(place);
}

}  // namespace

cell_form::cell_form(nb::handle form)
    : form_(form),
      kind_(static_cast<kind>(nb::cast<int>(form[int{kind_field}]))),
      dimensions_(nb::cast<std::size_t>(form[int{dimensions_field}])) {
  if (kind_ != kind::pair) return;
  for (const nb::handle part : form[int{parts_field}]) parts_.emplace_back(part);
}

nb::handle cell_form::originals() const { return PyTuple_GetItem(form_.get().ptr(), originals_field); }

any_cell cell_form::convert(nb::handle object, bool adopts) const {
  if (kind_ == kind::pair && PyTuple_Check(object.ptr()) && nb::len(object) == 2)
    return any_cell(cell_pair(parts_[0].convert(object[0], adopts), parts_[1].convert(object[1], adopts)));

  std::optional<any_cell> cell = plain_cell(object);
  if (kind_ == kind::lattice) {
    if (cell && cell->coordinates().size() == dimensions_) return *cell;
    return to_point(form_.get().attr("as_point")(object));
  }
  if (!cell) {
    const nb::object identity = form_.get().attr("identify")(object, adopts);
    cell = plain_cell(identity[0]);
    if (!cell) return any_cell(object_cell{kept_object(object), nb::cast<std::uint64_t>(identity[1])});
  }
  const bool is_face = kind_ == kind::face && cell->holds<coordinate>() && std::in_range<int>(cell->get<coordinate>());
  return is_face ? any_cell(static_cast<int>(cell->get<coordinate>())) : *cell;
}

std::vector<any_cell> cell_form::to_cells(nb::handle objects) const {
  std::vector<any_cell> cells;
  for (const nb::handle object : objects) cells.push_back(to_cell(object));
  return cells;
}

nb::object cell_form::to_object(const any_cell& cell) const {
  nb::object plain;
  if (!cell.coordinates().empty()) {
    plain = to_tuple(cell.coordinates());
  } else if (cell.holds<coordinate>()) {
    plain = nb::int_(cell.get<coordinate>());
  } else if (cell.holds<int>()) {
    plain = nb::int_(cell.get<int>());
  } else if (cell.holds<std::string>()) {
    plain = to_text(cell.get<std::string>());
  } else if (cell.holds<cell_pair>()) {
    const auto& [first, second] = cell.get<cell_pair>();
    return nb::make_tuple(parts_.at(0).to_object(first), parts_.at(1).to_object(second));
  } else {
    return nb::borrow(cell.get<object_cell>().object.get());
  }
  return nb::len(originals()) == 0 ? plain : originals().attr("get")(plain, plain);
}

nb::list cell_form::to_objects(std::span<const any_cell> cells) const {
  return to_list(cells, [this](const any_cell& cell) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    return to_object(cell);
  });
}

}  // namespace topolife::python

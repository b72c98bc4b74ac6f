#include "values.hpp"

#include <topolife/error.hpp>

#include <vector>

namespace topolife::python {
namespace {

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

}  // namespace

nb::str to_text(std::string_view bytes) {
  const std::string whole(bytes);
  return nb::borrow<nb::str>(checked(PyUnicode_DecodeUTF8(whole.c_str(), std::ssize(whole), "surrogateescape")));
}

std::string from_text(nb::handle text) {
  const auto bytes = nb::borrow<nb::bytes>(checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
  return {bytes.c_str(), bytes.size()};
}

nb::tuple to_tuple(std::span<const coordinate> coordinates) {
  const nb::object tuple = checked(PyTuple_New(std::ssize(coordinates)));
  for (Py_ssize_t axis = 0; const coordinate along : coordinates)
    PyTuple_SetItem(tuple.ptr(), axis++, nb::int_(along).release().ptr());
  return nb::borrow<nb::tuple>(tuple);
}

any_point to_point(nb::handle coordinates) {
  std::vector<coordinate> values;
  for (const nb::handle along : coordinates) {
    int overflow = 0;
    values.push_back(PyLong_AsLongLongAndOverflow(checked(PyNumber_Index(along.ptr())).ptr(), &overflow));
    if (overflow != 0 || values.back() <= -coordinate_limit || values.back() >= coordinate_limit)
      throw limit_error("the coordinate " + from_text(nb::repr(along)) + " passes the limit of 2^62");
    if (values.size() > max_dimensions) break;  // It is refused below, and may have no end.
  }
  return any_point(values);
}

std::optional<any_region> to_region(const maybe_object& corners) {
  if (!corners) return std::nullopt;
  return any_region{to_point((*corners)[0]), to_point((*corners)[1])};
}

nb::object from_package(const char* module, const char* name) {
  return nb::module_::import_((std::string("topolife.") + module).c_str()).attr(name);
}

}  // namespace topolife::python

// Any hashable object is a cell. One that is equal to an integer, a string or a short tuple of integers becomes the
// library's own, so that it has the soups, the draws and the geometry that it has in C++. Any other is held as it is.
#pragma once

#include <topolife/cell.hpp>

#include "values.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace topolife::python {

/// How the cells of one topology are converted: a `Form` of `_cells.py`. All but copying it needs the GIL.
class cell_form {
 public:
  enum class kind : std::uint8_t { any, lattice, face, pair };

  explicit cell_form(nb::handle form);

  any_cell to_cell(nb::handle object) const { return convert(object, false); }
  std::vector<any_cell> to_cells(nb::handle objects) const;

  /// The same for a cell that may be new to the topology. If it is, say, a named tuple, it will come back as one.
  any_cell adopt(nb::handle object) const { return convert(object, true); }

  nb::object to_object(const any_cell& cell) const;
  nb::list to_objects(std::span<const any_cell> cells) const;

 private:
  any_cell convert(nb::handle object, bool adopts) const;
  nb::handle originals() const;

  kept_object form_;
  kind kind_;
  std::size_t dimensions_;
  std::vector<cell_form> parts_;
};

}  // namespace topolife::python

#include <topolife/cell.hpp>
#include <topolife/state.hpp>

#include "base/text/message.hpp"

#include <sstream>
#include <utility>

namespace topolife {
namespace {

/// A point is held as the `point<N>` of its dimension, so that it is one cell however it was written.
any_cell as_fixed_point(const any_point& p) {
  static constexpr auto makers = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{+[](const any_point& from) { return any_cell(static_cast<point<Index + 1>>(from)); }...};
  }(std::make_index_sequence<max_dimensions>{});
  if (p.size() == 0) detail::fail("a point needs at least one coordinate");
  return makers[p.size() - 1](p);
}

}  // namespace

any_cell::any_cell(const any_point& p) : any_cell(as_fixed_point(p)) {}

any_cell& any_cell::operator=(const any_cell& other) {
  if (this == &other) return *this;
  destroy();
  type_ = &detail::type_of<point<1>>();  // Something harmless, in case the copy throws.
  copy_from(other);
  type_ = other.type_;
  return *this;
}

void any_cell::refuse_type() const { detail::fail("the cell ", *this, " is not of the type that is wanted here"); }

std::string to_string(const any_cell& cell) {
  const detail::cell_type& type = detail::cell_access::type(cell);
  if (type == detail::type_of<std::string>()) return detail::quote(cell.get<std::string>());
  const detail::cell_words words = detail::cell_access::spelling(cell);
  const std::string text = detail::joined(words, ", ", detail::printable);
  return words.size() == 1 && type.dimensions == 0 ? text : '(' + text + ')';
}

std::ostream& operator<<(std::ostream& out, const any_cell& cell) { return out << to_string(cell); }

detail::cell_words detail::cell_access::spelling(const any_cell& cell) {
  cell_words result;
  cell.type_->spell(cell.address(), result);
  return result;
}

std::string detail::streamed(const std::function<void(std::ostream&)>& print) {
  std::ostringstream text;
  print(text);
  return text.str();
}

}  // namespace topolife

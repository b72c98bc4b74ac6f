#include <topolife/readers.hpp>

#include "formats.hpp"

void topolife::use_optional_readers() {
  static constexpr detail::optional_readers all{detail::read_png, detail::read_graphml};
  detail::installed_readers() = &all;
}

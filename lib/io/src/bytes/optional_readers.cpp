#include "bytes/optional_readers.hpp"

namespace topolife::detail {

std::atomic<const optional_readers*>& installed_readers() {
  static std::atomic<const optional_readers*> readers = nullptr;
  return readers;
}

const optional_readers& readers_for(std::string_view format) {
  const optional_readers* const readers = installed_readers();
  if (readers == nullptr)
    fail("this is ", format, ", which needs the component topolife::readers: link it, and call use_optional_readers()");
  return *readers;
}

}  // namespace topolife::detail

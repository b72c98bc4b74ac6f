#pragma once

#include <stdexcept>

namespace topolife {

/// The base of everything the library throws. The message says what was wrong, where, and what would be right.
class error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A request that makes sense, but passes the memory budget or the range of coordinates or counts.
class limit_error : public error {
 public:
  using error::error;
};

}  // namespace topolife

#pragma once

#include <stdexcept>
#include <string>
#include <system_error>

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

/// The system would not open, read or write a file. A file whose contents are wrong is a plain `error`.
class file_error : public error {
 public:
  file_error(const std::string& message, std::error_code cause) : error(message), code_(cause) {}

  std::error_code code() const { return code_; }

 private:
  std::error_code code_;
};

}  // namespace topolife

#pragma once

#include <topolife/core.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include <doctest/doctest.h>
#include <unistd.h>

#include <concepts>
#include <filesystem>
#include <string>
#include <vector>

using namespace topolife;
using namespace topolife::topologies;

/// What `work` throws, or "nothing".
template <std::invocable Work>
std::string message_of(const Work& work) {
  try {
    static_cast<void>(work());
  } catch (const error& problem) {
    return problem.what();
  }
  return "nothing";
}

/// The expression throws a topolife::error whose message has `text` in it.
#define CHECK_REFUSED(text, ...) \
  CHECK(doctest::String(message_of([&] { return __VA_ARGS__; }).c_str()) == doctest::Contains(text))

inline std::vector<point<2>> glider(point<2> corner = {}) { return picture({".*.", "..*", "***"}, corner); }

/// Sets the memory budget while it lives.
class scoped_budget {
 public:
  explicit scoped_budget(std::size_t bytes) { set_memory_budget(bytes); }
  scoped_budget(const scoped_budget&) = delete;
  scoped_budget& operator=(const scoped_budget&) = delete;
  ~scoped_budget() { set_memory_budget(before_); }

 private:
  std::size_t before_ = memory_budget();
};

struct scratch_folder {
  std::filesystem::path path = std::filesystem::temp_directory_path() / ("topolife-test-" + std::to_string(getpid()));

  scratch_folder() { std::filesystem::create_directories(path); }
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder() { std::filesystem::remove_all(path); }
};

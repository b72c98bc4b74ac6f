#pragma once

#include <charconv>
#include <concepts>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

namespace server {

/// Something is wrong with what was put in one of the page's fields.
struct field_error : std::runtime_error {
  std::string field;

  field_error(std::string name, const std::string& message) : std::runtime_error(message), field(std::move(name)) {}
};

/// Runs `work`, and blames any error from it on a field.
template <std::invocable Work>
auto blaming(const char* field, const Work& work) {
  try {
    return work();
  } catch (const field_error&) {
    throw;
  } catch (const std::runtime_error& problem) {
    throw field_error(field, problem.what());
  }
}

template <std::integral Integer>
Integer whole_number(std::string_view text, Integer least, Integer most, const char* field) {
  Integer number{};
  const auto [stop, problem] = std::from_chars(text.begin(), text.end(), number);
  if (problem == std::errc{} && stop == text.end() && number >= least && number <= most) return number;
  throw field_error(field, "this takes a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

/// What the page sent: short fields, and one long text.
struct form {
  std::map<std::string, std::string> fields;
  const std::string& body;

  std::string operator[](const std::string& name) const {
    const auto field = fields.find(name);
    return field == fields.end() ? "" : field->second;
  }
};

}  // namespace server

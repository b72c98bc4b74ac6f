#pragma once

#include <optional>

namespace topolife {

/// The numbers that the two ends of a ramp or a colour map stand for. An end that is left out follows what is shown.
struct number_range {
  std::optional<double> low{};
  std::optional<double> high{};

  friend bool operator==(const number_range&, const number_range&) = default;
};

}  // namespace topolife

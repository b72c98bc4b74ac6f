#pragma once

#include <concepts>
#include <utility>

namespace topolife {

/// Gives a generic lambda the signature that says what it is: `typed<bool, int>(rule)`, `typed<point<2>>(topology)`.
template <std::copyable... Parameters, std::regular_invocable<const Parameters&...> Function>
auto typed(Function function) {
  return [function = std::move(function)](const Parameters&... arguments) { return function(arguments...); };
}

}  // namespace topolife

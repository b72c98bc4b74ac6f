#include <topolife/testing/properties.hpp>

#include "base/text/message.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <cstdlib>
#include <sstream>

namespace topolife::testing {
namespace {

std::uint64_t default_seed() {
  const char* const text = std::getenv("TOPOLIFE_SEED");
  if (text == nullptr) return 1;
  const std::optional<std::uint64_t> seed = detail::parse_integer<std::uint64_t>(text);
  if (!seed) detail::fail("TOPOLIFE_SEED must be a whole number, not ", detail::quote(text));
  return *seed;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const verdict& result) {
  return out << (result.holds ? "the property holds" : result.report);
}

}  // namespace topolife::testing

namespace topolife {

testing::verdict detail::for_all(const std::function<bool()>& property, const testing::trial_options& options) {
  // rc::check would take its seed from the clock, and print where a test framework cannot see.
  rc::detail::TestParams parameters;
  parameters.seed = options.seed ? *options.seed : testing::default_seed();
  parameters.maxSuccess = options.trials;
  rc::detail::TestListenerAdapter silence;
  const rc::detail::TestResult result =
      rc::detail::checkTestable([&property] { return property(); }, rc::detail::TestMetadata{}, parameters, silence,
                                std::unordered_map<std::string, rc::detail::Reproduce>{});
  if (result.is<rc::detail::SuccessResult>()) return {};

  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  report << "\nseed " << parameters.seed << '\n';
  return {false, report.str()};
}

}  // namespace topolife

#include <topolife/detail/state_type.hpp>
#include <topolife/state.hpp>

#include "base/text/message.hpp"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace topolife::detail {

void refuse_state(long long value) {
  fail<beyond_bytes>("the state ", value, " is out of range: states run from 0 to 255");
}

void refuse_real_state(double value) {
  fail<beyond_bytes>("the state ", value, " is out of range: states run from 0 to 255");
}

void refuse_narrowing(std::string_view what, long long value) {
  fail("the ", what, ' ', value, " does not fit the type that it is given as; use a wider type");
}

void refuse_misfit(long double value) {
  if (!std::isfinite(value)) fail("a state that is infinite or not a number does not fit an integer");
  std::ostringstream number;
  number << std::setprecision(std::numeric_limits<std::uint64_t>::digits10 + 1) << value;
  fail("the state ", number.str(), " does not fit the type that it is given as; use a wider type");
}

template const state_type& state_type_of<bool>();
template const state_type& state_type_of<any_state>();

any_value::any_value(const state_type& type, const void* state) : type_(&type) {
  if (type.size <= in_place_.size()) {
    std::memcpy(in_place_.data(), state, type.size);
    return;
  }
  auto copy = std::make_shared<std::vector<any_state>>(type.size);
  std::memcpy(copy->data(), state, type.size);
  boxed_ = std::shared_ptr<const any_state>(copy, copy->data());
}

void any_value::fill(any_state* states, std::size_t count) const {
  const std::span bytes(data(), type_->size);
  if (count == 0) return;
  if (std::ranges::count(bytes, bytes[0]) == std::ssize(bytes)) {
    std::memset(states, bytes[0], count * bytes.size());
    return;
  }
  // Each copy doubles what there is.
  std::ranges::copy(bytes, states);
  for (std::size_t done = 1; done < count; done *= 2)
    std::memcpy(states + (done * bytes.size()), states, std::min(done, count - done) * bytes.size());
}

}  // namespace topolife::detail

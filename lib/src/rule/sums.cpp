#include <topolife/detail/sums.hpp>

#include "base/text/message.hpp"

namespace topolife::detail {

void refuse_fraction(double weight) {
  fail("neighbours cannot be counted, nor integers added, over a link of weight ", weight,
       ", which is not whole. Take a real sum as the rule's second parameter, or sum a function that gives a real");
}

void refuse_large_sum() { fail<limit_error>("a sum of integers does not fit its type; add up a wider type"); }

void refuse_unscalable_term() {
  fail("the links have weights, but what the rule adds up cannot be multiplied by a double");
}

}  // namespace topolife::detail

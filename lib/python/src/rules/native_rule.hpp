#pragma once

#include <topolife/rule.hpp>

#include "interpreter.hpp"

#include <memory>
#include <vector>

namespace topolife::python {

class python_function;

/// A rule, and the Python functions that it is made of.
class native_rule {
 public:
  explicit native_rule(any_rule rule, std::vector<std::shared_ptr<python_function>> functions = {})
      : rule_(std::move(rule)), functions_(std::move(functions)) {}

  /// A rule that a combinator has made from some others.
  native_rule(any_rule whole, const std::vector<native_rule>& parts);

  const any_rule& get() const { return rule_; }

  /// For when what its functions capture may have changed.
  void forget_answers() const;

 private:
  any_rule rule_;
  std::vector<std::shared_ptr<python_function>> functions_;
};

void bind_function_rules(nb::module_& module);
void bind_families(nb::module_& module);

}  // namespace topolife::python

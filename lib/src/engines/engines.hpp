#pragma once

#include <topolife/engine.hpp>

#include "rule/bound_rule.hpp"
#include "stores/store.hpp"

#include <cstdint>
#include <string>

// An engine is two functions: one that says what stops it running a rule on a world, and one that runs it.
namespace topolife::detail {

/// Empty if nothing does.
using obstacle = std::string;

obstacle reference_obstacle(const store& cells, const bound_rule& rule);
store_ptr advance_reference(const store_ptr& start, const rule_ptr& rule, std::int64_t steps);

obstacle sparse_obstacle(const store& cells, const bound_rule& rule);
store_ptr advance_sparse(const store_ptr& start, const rule_ptr& rule, std::int64_t steps);

store_ptr advance_light_cone(const store_ptr& start, const rule_ptr& rule, std::int64_t steps);

obstacle dense_obstacle(const store& cells, const bound_rule& rule);
store_ptr advance_dense(const store_ptr& start, const rule_ptr& rule, std::int64_t steps);

obstacle graph_obstacle(const store& cells, const bound_rule& rule);
store_ptr advance_graph(const store_ptr& start, const rule_ptr& rule, std::int64_t steps);

/// The engine to use. Throws if `wanted` is not `automatic` and cannot do the job.
engine_choice choose(const store& cells, const bound_rule& rule, engine wanted);

store_ptr advance(engine chosen, const store_ptr& start, const rule_ptr& rule, std::int64_t steps);

}  // namespace topolife::detail

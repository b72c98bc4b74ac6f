#pragma once

#include "engines/stepper.hpp"
#include "layouts/graph_layout.hpp"

// Both take a table of counts.
namespace topolife::detail {

std::shared_ptr<const stepper> make_sliding_stepper(const link_table& links, const graph_layout& places,
                                                    const regularity& pattern, std::shared_ptr<const rule_table> table);

/// The gathering stepper counts in bytes.
inline constexpr std::size_t most_gathered_neighbours = 255;

std::shared_ptr<const stepper> make_gathering_stepper(const link_table& links, const graph_layout& places,
                                                      const rule_table& table);

}  // namespace topolife::detail

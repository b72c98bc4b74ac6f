#pragma once

namespace command {

void list_rules();
void list_topologies();
void list_patterns();

}  // namespace command

#pragma once

namespace topolife {

/// From now on, PNG opens as a pattern, and GraphML as a graph.
void use_optional_readers();

}  // namespace topolife

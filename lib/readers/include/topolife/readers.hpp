#pragma once

namespace topolife {

/// From now on, PNG opens as a pattern, GraphML as a graph, and PLY and STL as meshes.
void use_optional_readers();

}  // namespace topolife

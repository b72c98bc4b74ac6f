#pragma once

#include <optional>

namespace server {

/// Serves the page at 127.0.0.1, and says where on standard output. Port 0 is any that is free. It runs until killed.
void serve(std::optional<int> wanted_port);

}  // namespace server

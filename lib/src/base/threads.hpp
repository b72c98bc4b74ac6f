#pragma once

namespace topolife::detail {

/// How many threads can really run at once, given the process's affinity, its quota of processor time, and how many
/// threads the system will start for it. At least 1. It is found once.
unsigned usable_threads();

}  // namespace topolife::detail

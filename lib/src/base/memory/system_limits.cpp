#include "base/memory/system_limits.hpp"

#include "base/text/text.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <functional>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

/// Reads one group's limit from its folder. Nothing if it has none.
using limit_reader = std::function<std::optional<double>(const fs::path& group)>;

/// A file's first number, unless it says "max" or -1.
std::optional<double> limit_in(std::istream&& file) {
  double number = 0;
  return file >> number && number > 0 ? std::optional(number) : std::nullopt;
}

/// Each line of /proc/self/cgroup is "NUMBER:CONTROLLERS:PATH". Version 1 mounts a tree for each list of controllers,
/// and version 2 has one tree and an empty list.
std::optional<double> tightest_limit(const fs::path& root, std::string_view controller, const limit_reader& read) {
  std::optional<double> tightest;
  const auto heed = [&](const fs::path& group) {
    if (const std::optional<double> limit = read(group)) tightest = std::min(*limit, tightest.value_or(*limit));
  };
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string_view> fields = split(line, ":");
    if (fields.size() < 3) continue;
    if (!fields[1].empty() && std::ranges::count(split(fields[1], ","), controller) == 0) continue;
    fs::path group = root / "sys/fs/cgroup" / fields[1];
    heed(group);
    const fs::path own = line.substr(fields[0].size() + fields[1].size() + 2);
    for (const fs::path& part : own.relative_path()) heed(group /= part);
  }
  return tightest;
}

}  // namespace

std::optional<double> memory_limit_of_group(const fs::path& root) {
  return tightest_limit(root, "memory", [](const fs::path& group) {
    const std::optional<double> in_version_2 = limit_in(std::ifstream(group / "memory.max"));
    return in_version_2 ? in_version_2 : limit_in(std::ifstream(group / "memory.limit_in_bytes"));
  });
}

std::optional<double> processor_quota_of_group(const fs::path& root) {
  return tightest_limit(root, "cpu", [](const fs::path& group) -> std::optional<double> {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      quota = limit_in(std::ifstream(group / "cpu.cfs_quota_us")).value_or(0);
      period = limit_in(std::ifstream(group / "cpu.cfs_period_us")).value_or(0);
    }
    return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
  });
}

std::size_t usable_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return static_cast<std::size_t>(std::min(bytes, memory_limit_of_group().value_or(bytes)));
}

}  // namespace topolife::detail

#include "support/checks.hpp"

#include "base/cells/cell_map.hpp"
#include "base/memory/cache.hpp"
#include "base/memory/system_limits.hpp"

#include <fstream>
#include <map>
#include <random>

TEST_CASE("idle caches yield to a run that needs their memory") {
  const scoped_budget small(24 << 20);
  std::vector<world<point<2>>> kept;
  while (kept.size() < 30) {
    kept.push_back(world(infinite<2>(), picture({".*.....", "...*...", "**..***"})) |
                   evolve(rules::conway, 1 << 13, {.engine = engine::hashlife}));
  }
  CHECK(population(kept.back()) == 633);
  CHECK(population(world(torus({11'000, 11'000}), soup(1))) == 121'000'000);
  CHECK((kept.front() | evolve(rules::conway, 4)) == (kept.back() | evolve(rules::conway, 4)));
}

TEST_CASE("a cache makes a product once, and again only after it has yielded") {
  const detail::cache kept;
  int made = 0;
  const auto get = [&](int key) {
    return kept.get<detail::reservation>(std::make_shared<const int>(key), [&made] {
      ++made;
      return std::make_shared<detail::reservation>(1 << 20, "a test");
    });
  };
  for (const int key : {1, 2, 1, 2}) get(key);
  CHECK(made == 2);
  const auto in_use = get(1);
  const scoped_budget small(4 << 20);
  CHECK_REFUSED("budget", detail::require_memory(3.5 * (1 << 20), "a test"));
  CHECK_NOTHROW(detail::require_memory(2.5 * (1 << 20), "a test"));
  CHECK(get(1) == in_use);
  get(2);
  CHECK(made == 3);
}

TEST_CASE("a table of cells is a map, through growth and removal") {
  detail::cell_map<int> table("a test");
  std::map<int, int> wanted;
  std::mt19937 random(1);
  for (int turn = 0; turn < 20'000; ++turn) {
    const auto key = static_cast<int>(random() % 700);
    if (random() % 3 == 0) {
      table.erase(any_cell(key));
      wanted.erase(key);
    } else {
      table[any_cell(key)] += turn;
      wanted[key] += turn;
    }
  }
  std::map<int, int> got;
  table.for_each(
      [&](const any_cell& cell, int value) { got[cell.get<int>()] = *table.find(cell) == value ? value : -1; });
  CHECK(got == wanted);
}

TEST_CASE("the limits of nested control groups are found, in both versions") {
  const scratch_folder root;
  const auto write = [&root](const std::string& name, const char* text) {
    std::filesystem::create_directories((root.path / name).parent_path());
    std::ofstream(root.path / name) << text;
  };
  CHECK_FALSE(detail::memory_limit_of_group(root.path));

  write("proc/self/cgroup", "9:memory:/slurm/uid_7/job_3/step_0\n4:cpu,cpuacct:/slurm/job_3\n1:name=systemd:/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/memory/slurm/uid_7/job_3/memory.limit_in_bytes", "1073741824\n");
  write("sys/fs/cgroup/memory/slurm/uid_7/job_3/step_0/memory.limit_in_bytes", "2147483648\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  CHECK(detail::memory_limit_of_group(root.path) == 1073741824.0);
  CHECK_FALSE(detail::processor_quota_of_group(root.path));
  write("sys/fs/cgroup/cpu,cpuacct/slurm/job_3/cpu.cfs_quota_us", "250000\n");
  write("sys/fs/cgroup/cpu,cpuacct/slurm/job_3/cpu.cfs_period_us", "100000\n");
  CHECK(detail::processor_quota_of_group(root.path) == 2.5);

  write("proc/self/cgroup", "0::/pods/one\n");
  write("sys/fs/cgroup/pods/memory.max", "536870912\n");
  write("sys/fs/cgroup/pods/cpu.max", "50000 100000\n");
  write("sys/fs/cgroup/pods/one/memory.max", "max\n");
  write("sys/fs/cgroup/pods/one/cpu.max", "max 100000\n");
  CHECK(detail::memory_limit_of_group(root.path) == 536870912.0);
  CHECK(detail::processor_quota_of_group(root.path) == 0.5);
}

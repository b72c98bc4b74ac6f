#include "checkpoint.hpp"

#include <topolife/mpi.hpp>

#include "base/text/text.hpp"
#include "bytes/atomic_file.hpp"
#include "dealing.hpp"
#include "hdf5_file.hpp"
#include "share_bytes.hpp"
#include "slab_store.hpp"
#include "topology/geometry.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <numeric>
#include <sstream>
#include <system_error>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t checkpoint_version = 1;

/// A coords file with no cells. It names the topology, the rule and the generation, and holds any rule table.
std::string header_of(const document& contents) {
  std::ostringstream text;
  const any_world blank = any_world(contents.world.topology()).renumbered(contents.world.generation());
  write_document(text, {blank, contents.rule, contents.about}, file_format::coords);
  return text.str();
}

std::vector<std::int64_t> lengths_of(const lattice& grid) {
  std::vector<std::int64_t> lengths(grid.dimensions());
  std::ranges::transform(grid.axes(), lengths.begin(), &axis::length);
  return lengths;
}

hdf5_contents contents_of(const document& saved, std::size_t plane_count) {
  const any_space topology = saved.world.topology();
  const lattice& grid = *topology.lattice();
  const notation words = notation_of(topology, saved.rule.on(topology));
  return {{{"rule", words.rule},
           {"topology", words.topology},
           {"neighbours", words.neighbours},
           {"header", header_of(saved)}},
          {{"version", {checkpoint_version}},
           {"generation", {saved.world.generation()}},
           {"population", {access::data(saved.world).cells->population()}},
           {"lengths", lengths_of(grid)}},
          part_of_array(*grid.extent(), *grid.extent(), plane_count).shape};
}

/// Throws unless it has all that a checkpoint has.
hdf5_contents describe_checkpoint(const fs::path& file) {
  hdf5_contents found = describe_hdf5(file);
  const auto lacks = [&found](const char* name) { return !found.numbers.contains(name); };
  if (!found.texts.contains("header") ||
      std::ranges::any_of(std::array{"version", "generation", "population", "lengths"}, lacks))
    fail("this HDF5 file is not a checkpoint of topolife's");
  if (const std::int64_t version = found.numbers["version"][0]; version != checkpoint_version)
    fail("this checkpoint is in version ", version, ", and this topolife reads version ", checkpoint_version);
  return found;
}

/// Gives how many planes it has.
std::size_t require_fit(const hdf5_contents& found, const lattice& grid) {
  const std::vector<std::int64_t>& lengths = found.numbers.at("lengths");
  if (lengths != lengths_of(grid))
    fail("its lattice has the lengths ", any_point(lengths), ", but the topology has ", any_point(lengths_of(grid)));
  const std::size_t plane_count = found.shape.empty() ? 0 : found.shape.front();
  if (plane_count < 1 || plane_count > planes_for(max_states) ||
      found.shape != part_of_array(*grid.extent(), *grid.extent(), plane_count).shape)
    fail("it is damaged: its array of cells has the wrong shape");
  return plane_count;
}

world_data read_checkpoint(const team_ptr& ranks, const fs::path& file, const topology_ptr& topology) {
  const auto plan = std::make_shared<const spreading>(ranks, topology);
  slab_cells own;
  hdf5_contents found;
  naming_errors(file.string(), [&] {
    found = describe_checkpoint(file);
    const std::size_t plane_count = require_fit(found, *topology->lattice);
    if (!plan->slab()) return;
    share_bytes cells(plan->slab(), plane_count);
    read_hdf5(file, part_of_array(*topology->lattice->extent(), *plan->slab()->share, plane_count), cells.bytes());
    own = cells.unpack();
  });
  const world_data spread = with_generation(spread_world(plan, std::move(own), 0), found.numbers["generation"][0]);
  if (const std::int64_t stated = found.numbers["population"][0]; population_of(spread) != stated)
    fail(printable(file.string()), ": it is damaged: it does not hold the ", stated, " live cells that were saved");
  return spread;
}

/// Open MPI overflows a buffer on a path of some 230 characters, so it is given one by way of the open folder.
class short_name {
 public:
  explicit short_name(const fs::path& file)
      : folder_(open(file.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)), name_(file.filename()) {
    if (folder_ < 0) fail("cannot be written by every rank: ", std::generic_category().message(errno));
  }
  short_name(const short_name&) = delete;
  short_name& operator=(const short_name&) = delete;
  ~short_name() { close(folder_); }

  fs::path path() const { return fs::path(concat("/proc/self/fd/", folder_)) / name_; }

 private:
  int folder_;
  fs::path name_;
};

/// A write that fails on some ranks may never return on others, so the room is claimed first. The file is left empty,
/// since HDF5 would otherwise cut it short and give the room back.
void claim_room(int descriptor, std::uint64_t bytes) {
  const auto size = static_cast<off_t>(bytes);
  const bool is_allowed = ftruncate(descriptor, size) == 0 && ftruncate(descriptor, 0) == 0;
  if (!is_allowed || (fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && errno != EOPNOTSUPP))
    fail("cannot be written: ", std::generic_category().message(errno));
}

/// Open MPI's collective write may not say that it failed, so each rank reads back what it gave. That overwrites
/// `bytes`.
void require_written(const fs::path& file, const hdf5_contents& whole, const hdf5_part& part,
                     std::span<std::byte> bytes) {
  const auto hash_of_bytes = [bytes] {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  };
  const std::size_t given = hash_of_bytes();
  bool is_whole = false;
  try {
    if (!bytes.empty()) read_hdf5(file, part, bytes);
    is_whole = describe_hdf5(file) == whole && hash_of_bytes() == given;
  } catch (const error&) {
    is_whole = false;
  }
  if (!is_whole) fail("cannot be written: it does not read back as it was given, so the disk may be full");
}

}  // namespace

void write_checkpoint(const fs::path& file, const document& contents) {
  const slab_store& cells = slab_store::of(access::data(contents.world));
  const spreading& plan = cells.plan();
  const team& ranks = plan.ranks();
  const std::string name = file.string();
  std::optional<replacement> stage;
  ranks.together("saving a checkpoint", [&] {
    // An undeclared rule runs on eight planes, of which few may be in use.
    const std::size_t plane_count = planes_for(std::max(cells.state_beyond(1).value_or(0) + 1, 2));
    const hdf5_contents whole = contents_of(contents, plane_count);
    std::optional<share_bytes> own;
    hdf5_part part;
    if (cells.own()) {
      own.emplace(plan.slab(), plane_count).pack(*cells.own());
      part = part_of_array(*plan.cut().whole().extent(), *plan.slab()->share, plane_count);
    }
    constexpr std::uint64_t room_for_hdf5 = 1 << 14;
    const std::uint64_t size = std::reduce(whole.shape.begin(), whole.shape.end(), std::uint64_t{1}, std::multiplies{});
    const std::span<std::byte> bytes = own ? own->bytes() : std::span<std::byte>{};
    naming_errors(name, [&] {
      if (!ranks.leads()) return;
      stage.emplace(file, replacement::writers::others_too);
      claim_room(stage->descriptor(), size + whole.texts.at("header").size() + room_for_hdf5);
    });
    const fs::path draft = ranks.from_leader(stage ? fs::absolute(stage->draft()).string() : "");
    const short_name alias = naming_errors(name, [&] { return short_name(draft); });
    ranks.confer("writing a checkpoint");
    naming_errors(name, [&] { write_hdf5(ranks.communicator(), alias.path(), whole, part, bytes); });
    ranks.confer("checking a checkpoint");
    naming_errors(name, [&] { require_written(draft, whole, part, bytes); });
  });
  ranks.together("replacing the last checkpoint", [&] {
    if (stage) naming_errors(name, [&] { stage->commit(); });
  });
}

bool is_checkpoint(const team& ranks, const fs::path& file) {
  return ranks.confer("opening a file", {ranks.leads() && is_hdf5(file) ? 1 : 0})[0] != 0;
}

document open_spread(const team_ptr& ranks, const fs::path& file, const notation& overrides,
                     const reading_options& options, const std::function<document()>& read_pattern) {
  std::optional<document> opened;
  ranks->together("opening a file", [&] {
    if (is_checkpoint(*ranks, file)) {
      hdf5_contents found = naming_errors(file.string(), [&] { return describe_checkpoint(file); });
      std::istringstream header(found.texts["header"]);
      opened = read_document(header, overrides, file.string(), options);
      if (found.texts["rule"].empty() && overrides.rule.empty())
        opened->warnings.push_back("the checkpoint's rule had no name, so it opens under " + opened->rule.name());
      opened->world = access::face<any_world>(read_checkpoint(ranks, file, access::data(opened->world).topology));
      return;
    }
    if (ranks->leads()) opened = read_pattern();
    if (opened) require_bounded_lattice(*access::data(opened->world).topology);
    const std::string header = ranks->from_leader(opened ? header_of(*opened) : "");
    if (!opened) opened = parse_document(header, {}, options);
    opened->world = access::face<any_world>(deal_from_leader(ranks, access::data(opened->world)));
  });
  return *std::move(opened);
}

any_world open_spread_cells(MPI_Comm communicator, const fs::path& file, const any_space& topology) {
  const auto ranks = std::make_shared<const team>(communicator);
  return access::face<any_world>(ranks->result_of("opening a file", [&] {
    if (is_checkpoint(*ranks, file)) return read_checkpoint(ranks, file, access::data(topology));
    return deal_from_leader(ranks, access::data(ranks->leads() ? open_cells(file, topology) : any_world(topology)));
  }));
}

}  // namespace topolife::detail

#include "halo_post.hpp"

#include "layouts/layout.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// A slab's halo, sorted by the rank that it comes from. One list more has the points that are no cell.
struct halo_sources {
  /// By their places in the slab; and the originals of each, by their places in the whole.
  std::vector<std::vector<cell_line>> copies;
  std::vector<std::vector<cell_line>> originals;
};

/// Visits the parts of a slab's rows that are outside its share.
void for_each_halo_row(const any_region& slab, const any_region& share,
                       const std::function<void(const any_point& start, coordinate length)>& visit) {
  for_each_row(slab, [&](const any_point& start) {
    any_point within = start;
    within[0] = share.min[0];
    if (!is_inside(share, within)) return visit(start, length_along(slab, 0));
    visit(start, share.min[0] - slab.min[0]);
    within[0] = share.max[0] + 1;
    visit(within, slab.max[0] - share.max[0]);
  });
}

void find_sources(const slabs& cut, const topology_data& slab, halo_sources& sources) {
  const any_region whole = *cut.whole().extent();
  const any_region extent = *slab.lattice->extent();
  for_each_halo_row(extent, *slab.share, [&](any_point start, coordinate length) {
    for (const coordinate end = start[0] + length; start[0] < end;) {
      glued_run run = glue_run(cut.whole(), start, 0, end - start[0]);
      const std::size_t owner = run.first ? cut.owner_of(*run.first) : sources.originals.size();
      if (run.first) {
        const any_region share = *cut.share_of(owner);
        const coordinate last_held = (run.direction > 0 ? share.max : share.min)[run.axis];
        run.length = std::min(run.length, std::abs(last_held - (*run.first)[run.axis]) + 1);
        sources.originals[owner].push_back({index_in(whole, *run.first), run.length, run.axis, run.direction});
      }
      sources.copies[owner].push_back({index_in(extent, start), run.length});
      start[0] += run.length;
    }
  });
}

}  // namespace

void halo_post::mail::lay_out(const topology_data& slab, const std::vector<std::vector<cell_line>>& messages,
                              const any_region& numbered) {
  const std::shared_ptr<const layout> places = layout_of(slab);
  const any_region extent = *slab.lattice->extent();
  budgeted_vector<bit_piece> found("the halo");
  std::size_t bits = 0;
  const auto add_line = [&](any_point cell, const cell_line& line) {
    const bool is_along_row = line.axis == 0 && line.direction == 1;
    for (auto left = static_cast<std::size_t>(line.length); left > 0;) {
      const placement place = places->locate(index_in(extent, cell));
      const std::size_t count = is_along_row ? std::min({left, place.count, word_bits}) : 1;
      found.push_back({place.bit, bits, static_cast<std::uint8_t>(count), count > 1 && place.stride != 1});
      cell[line.axis] += line.direction * static_cast<coordinate>(count);
      bits += count;
      left -= count;
    }
  };
  for (const std::vector<cell_line>& lines : messages) {
    for (const cell_line& line : lines) add_line(point_at(numbered, line.first), line);
    bits = round_up(bits, word_bits);
    starts.push_back(bits / word_bits);
  }
  words.resize(starts.back() + 1);
  pieces = piece_mover(std::move(found));
}

halo_post::halo_post(const team& ranks, const slabs& cut, const topology_data* slab) {
  halo_sources sources;
  sources.originals.resize(ranks.size());
  sources.copies.resize(ranks.size() + 1);
  if (slab != nullptr) find_sources(cut, *slab, sources);
  const std::vector<std::vector<cell_line>> wanted = ranks.swap_lists(sources.originals);
  if (slab == nullptr) return;
  outgoing_.lay_out(*slab, wanted, *cut.whole().extent());
  incoming_.lay_out(*slab, sources.copies, *slab->lattice->extent());
}

std::span<std::byte> halo_post::mail::message(std::size_t rank) const {
  return std::as_writable_bytes(std::span(words).subspan(starts[rank], starts[rank + 1] - starts[rank]));
}

void halo_post::refresh(const team& ranks, word* bits) const {
  transfers post(ranks);
  for (std::size_t other = 0; other < ranks.size(); ++other) post.receive(other, incoming_.message(other));
  std::ranges::fill(outgoing_.words, 0);
  outgoing_.pieces.pack(bits, outgoing_.words.data());
  for (std::size_t other = 0; other < ranks.size(); ++other) post.send(other, outgoing_.message(other));
  post.wait();
  incoming_.pieces.unpack(incoming_.words.data(), bits);
}

void halo_post::clear(word* bits) const {
  std::ranges::fill(incoming_.words, 0);
  incoming_.pieces.unpack(incoming_.words.data(), bits);
}

}  // namespace topolife::detail

#include "halo_post.hpp"

#include "layouts/layout.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// Cells in a line, from the one that has this place in the whole lattice.
struct cell_line {
  std::size_t first;
  coordinate length;
  std::size_t axis = 0;
  coordinate direction = 1;
};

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

class halo_post::mail_writer {
 public:
  mail_writer(const topology_data& slab, mail& written)
      : places_(layout_of(slab)), extent_(*slab.lattice->extent()), mail_(written) {}

  /// Adds the messages, whose lines are by their places in `numbered`.
  void write(const std::vector<std::vector<cell_line>>& messages, const any_region& numbered) {
    for (const std::vector<cell_line>& lines : messages) {
      for (const cell_line& line : lines) add_line(point_at(numbered, line.first), line);
      bits_ = round_up(bits_, word_bits);
      mail_.starts.push_back(bits_ / word_bits);
    }
    mail_.words.resize(mail_.starts.back() + 1);
    mail_.pieces = piece_mover(std::move(pieces_));
  }

 private:
  void add_line(any_point cell, const cell_line& line) {
    const bool is_along_row = line.axis == 0 && line.direction == 1;
    for (auto left = static_cast<std::size_t>(line.length); left > 0;) {
      const placement place = places_->locate(index_in(extent_, cell));
      const std::size_t count = is_along_row ? std::min({left, place.count, word_bits}) : 1;
      pieces_.push_back({place.bit, bits_, static_cast<std::uint8_t>(count), count > 1 && place.stride != 1});
      cell[line.axis] += line.direction * static_cast<coordinate>(count);
      bits_ += count;
      left -= count;
    }
  }

  std::shared_ptr<const layout> places_;
  any_region extent_;
  mail& mail_;
  budgeted_vector<bit_piece> pieces_{"the halo"};
  std::size_t bits_ = 0;
};

halo_post::halo_post(const team& ranks, const slabs& cut, const topology_data* slab) {
  halo_sources sources;
  sources.originals.resize(ranks.size());
  sources.copies.resize(ranks.size() + 1);
  if (slab != nullptr) find_sources(cut, *slab, sources);
  const std::vector<std::vector<cell_line>> wanted = ranks.swap_lists(sources.originals);
  if (slab == nullptr) return;
  mail_writer(*slab, outgoing_).write(wanted, *cut.whole().extent());
  mail_writer(*slab, incoming_).write(sources.copies, *slab->lattice->extent());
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

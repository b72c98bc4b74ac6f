#include <topolife/pictures/images.hpp>
#include <topolife/questions.hpp>

#include "base/text/text.hpp"
#include "bytes/atomic_file.hpp"
#include "encoders.hpp"

#include <cmath>

namespace topolife {
namespace pictures {
namespace {

/// A state that infinitely many cells have is left blank.
std::string row_for(const any_world& w, int states) {
  std::string row = detail::concat(w.generation(), ',', population(w));
  const auto counts = states > 0 ? histogram(w) : detail::state_counts{};
  for (std::size_t state = 0; std::cmp_less(state, states); ++state) {
    row += !w.topology().is_finite() && state == background(w) ? "," : detail::concat(',', counts.at(state));
  }
  return row + '\n';
}

/// A total with no end is left blank.
std::string row_for(const detail::number_world& w) {
  const any_world shape = detail::footprint_of(w.data);
  const std::string counts = detail::concat(shape.generation(), ',', population(shape), ',');
  return counts + (detail::real_background(w) == 0 ? w.type->spell_total(w.data) : "") + '\n';
}

void require_one_topology(const any_space& first, const detail::world_data& w) {
  const detail::topology_data& one = *detail::access::data(first);
  const detail::topology_data& next = *w.topology;
  if (one.lattice != next.lattice || (one.cell != nullptr && next.cell != nullptr && *one.cell != *next.cell))
    detail::fail("the worlds of one picture must be on one topology, and generation ", w.generation, " is not");
}

/// Nothing unless they are whole, and from 0 to 255.
std::optional<any_world> as_states(const detail::number_world& w) {
  if (!w.type->state.is_whole()) return std::nullopt;
  try {
    return detail::access::face<any_world>(detail::as_bytes(w.data));
  } catch (const detail::beyond_bytes&) {
    return std::nullopt;
  }
}

/// A still shows only the last world, except on a line.
template <std::copyable World>
void keep(std::vector<World>& worlds, const World& w, const any_space& topology) {
  if (!detail::is_on_line(topology)) worlds.clear();
  worlds.push_back(w);
}

template <std::copyable World, class Frame>
std::string picture_of(const detail::reel<World, Frame>& run, image_format format, const style& look) {
  return format == image_format::gif ? detail::gif_of(run.frames, look) : detail::still_of(run.worlds, format, look);
}

}  // namespace

std::optional<image_format> image_format_for(const std::filesystem::path& file) {
  const std::string name = detail::lower_case((detail::is_named_gz(file) ? file.stem() : file.filename()).string());
  if (name.ends_with(".svg")) return image_format::svg;
  if (name.ends_with(".png")) return image_format::png;
  if (name.ends_with(".gif")) return image_format::gif;
  if (name.ends_with(".csv")) return image_format::csv;
  return std::nullopt;
}

recording::recording(image_format format, style look) : format_(format), look_(std::move(look)) {
  constexpr int smallest = 16;
  constexpr int largest = 4096;
  if (look_.size < smallest || look_.size > largest) {
    detail::fail("a picture's size is from ", smallest, " to ", largest, " pixels, not ", look_.size);
  }
  if (look_.counted_states < 0 || look_.counted_states > detail::max_states)
    detail::fail("a table counts from 0 to 256 states, not ", look_.counted_states);
  if (!std::isfinite(look_.turn) || !std::isfinite(look_.tilt)) detail::fail("a picture's angles must be finite");
  detail::require_range(look_.range);
  if (look_.colour_map.size() == 1) detail::fail("a colour map needs at least two colours");
  if (format_ != image_format::csv && (look_.range != number_range{} || !look_.colour_map.empty())) states_.reset();
}

void recording::add_numbers(const detail::number_world& w) {
  const any_space topology = detail::footprint_of(w.data).topology();
  if (topology_ && format_ != image_format::csv) require_one_topology(*topology_, w.data);

  const std::optional<any_world> bytes = states_ ? as_states(w) : std::nullopt;
  if (!bytes && !numbers_)
    detail::fail("the worlds of one picture must have one type of state, and generation ", w.data.generation,
                 " does not");
  if (!bytes && format_ == image_format::csv && look_.counted_states > 0)
    detail::fail("a table counts only states from 0 to 255, and generation ", w.data.generation, " has other numbers");
  if (!bytes) states_.reset();
  if (bytes && w.type->state.is_always_byte) numbers_.reset();

  if (format_ == image_format::csv) {
    if (states_) states_->table += row_for(*bytes, look_.counted_states);
    if (numbers_) numbers_->table += row_for(w);
  } else if (format_ == image_format::gif) {
    if (states_) states_->frames.push_back(detail::frame_of(*bytes, look_));
    if (numbers_) numbers_->frames.push_back(detail::frame_of_numbers(w, look_));
  } else {
    if (states_) keep(states_->worlds, *bytes, topology);
    if (numbers_) keep(numbers_->worlds, w, topology);
  }
  topology_ = topology;
}

std::string recording::bytes() const {
  if (format_ == image_format::csv) {
    if (!states_) return "generation,population,total\n" + numbers_->table;
    std::string heading = "generation,population";
    for (int state = 0; state < look_.counted_states; ++state) heading += detail::concat(",state", state);
    return heading + '\n' + states_->table;
  }
  if (!topology_) detail::fail("a picture needs at least one world");
  try {
    if (states_) return picture_of(*states_, format_, look_);
  } catch (const detail::beyond_bytes&) {  // The states of an endless world are not known until they are read.
    if (!numbers_) throw;
  }
  return picture_of(*numbers_, format_, look_);
}

void recording::save(const std::filesystem::path& file) const {
  const std::string contents = bytes();
  detail::naming_errors(
      file.string(), [&] { detail::write_file(file, [&contents](const detail::text_sink& out) { out(contents); }); });
}

void save_picture(const std::filesystem::path& file, const any_world& w, const style& look) {
  save_picture(file, std::span(&w, 1), look);
}

}  // namespace pictures

pictures::image_format detail::required_image_format(const std::filesystem::path& file) {
  if (const auto format = pictures::image_format_for(file)) return *format;
  fail("the name ", quote(file.string()), " does not say which picture to make: end it in .svg, .png, .gif or .csv");
}

}  // namespace topolife

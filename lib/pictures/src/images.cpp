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

bool is_on_line(const any_world& w) {
  const any_space topology = w.topology();
  return topology.lattice() && topology.lattice()->dimensions() == 1;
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
}

void recording::add(const any_world& w) {
  if (format_ == image_format::csv) {
    table_ += row_for(w, look_.counted_states);
    return;
  }
  if (!worlds_.empty()) {
    const detail::topology_data& first = *detail::access::data(worlds_.front()).topology;
    const detail::topology_data& next = *detail::access::data(w).topology;
    if (first.lattice != next.lattice || (first.cell != nullptr && next.cell != nullptr && *first.cell != *next.cell)) {
      detail::fail("the worlds of one picture must be on one topology, and generation ", w.generation(), " is not");
    }
  }
  if (format_ == image_format::gif) frames_.push_back(detail::frame_of(w, look_));
  if (format_ == image_format::gif || !is_on_line(w)) worlds_.clear();
  worlds_.push_back(w);
}

std::string recording::bytes() const {
  if (format_ == image_format::csv) {
    std::string heading = "generation,population";
    for (int state = 0; state < look_.counted_states; ++state) heading += detail::concat(",state", state);
    return heading + '\n' + table_;
  }
  if (worlds_.empty()) detail::fail("a picture needs at least one world");
  if (format_ == image_format::gif) return detail::gif_of(frames_, look_);

  const bool is_diagram = is_on_line(worlds_.back()) && !look_.as_surface;
  const detail::sheet page = is_diagram ? detail::space_time_sheet(worlds_, look_) : detail::sheet_for(worlds_, look_);
  if (format_ == image_format::svg) return detail::encode_svg(page, worlds_.back());
  return detail::encode_png(detail::raster(page).paint(page.colours_of(worlds_.back())));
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

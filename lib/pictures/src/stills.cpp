// A picture that does not move: of the last world of a run or, on a line, of them all with time running downward.
#include "colour_map.hpp"
#include "encoders.hpp"

namespace topolife::detail {
namespace {

bool is_diagram(const any_world& last, const pictures::style& look) {
  return is_on_line(last.topology()) && !look.as_surface;
}

std::string encode_still(pictures::image_format format, const sheet& page, std::span<const colour> colours,
                         const any_world& last) {
  if (format == pictures::image_format::svg) return encode_svg(page, colours, last.generation());
  return encode_png(raster(page).paint(colours));
}

/// Each row is the mean of its worlds. `blend(mean, one, count)` takes one more into the mean, which is then of so
/// many.
template <std::copyable Shade, std::invocable<std::size_t> Read, std::invocable<Shade, Shade, double> Blend>
std::vector<Shade> rows_of(const diagram& plan, std::size_t worlds, const Read& read, const Blend& blend) {
  const std::size_t width = std::get<block_grid>(plan.page.places).size();
  std::vector<Shade> rows(plan.page.marks.size());
  for (std::size_t index = 0; index < worlds; ++index) {
    const std::vector<Shade> own = read(index);
    const std::span<Shade> row = std::span(rows).subspan(index / plan.depth * width, width);
    const auto count = static_cast<double>((index % plan.depth) + 1);
    for (std::size_t x = 0; x < width; ++x) row[x] = blend(row[x], own[x], count);
  }
  return rows;
}

}  // namespace

bool is_on_line(const any_space& topology) { return topology.lattice() && topology.lattice()->dimensions() == 1; }

std::string still_of(std::span<const any_world> run, pictures::image_format format, const pictures::style& look) {
  const inks ink(look);
  if (!is_diagram(run.back(), look)) {
    const sheet page = sheet_for(run, look);
    return encode_still(format, page, colours_at(run.back(), page.places, ink), run.back());
  }
  const diagram plan = diagram_for(run, look);
  const std::vector<colour> colours = rows_of<colour>(
      plan, run.size(), [&](std::size_t index) { return colours_at(run[index], plan.page.places, ink); },
      [](colour mean, colour one, double count) { return mixed(mean, one, 1 / count); });
  return encode_still(format, plan.page, colours, run.back());
}

std::string still_of(std::span<const number_world> run, pictures::image_format format, const pictures::style& look) {
  std::vector<any_world> shapes;
  for (const number_world& w : run) shapes.push_back(footprint_of(w.data));
  number_span found;
  const auto encode = [&](const sheet& page, const std::vector<double>& numbers) {
    return encode_still(format, page, number_inks(look, found).of_numbers(numbers), shapes.back());
  };
  if (!is_diagram(shapes.back(), look)) {
    const sheet page = sheet_for(shapes, look);
    return encode(page, numbers_at(run.back(), page.places, found));
  }
  const diagram plan = diagram_for(shapes, look);
  const std::vector<double> numbers = rows_of<double>(
      plan, run.size(), [&](std::size_t index) { return numbers_at(run[index], plan.page.places, found); },
      [](double mean, double one, double count) { return (mean * ((count - 1) / count)) + (one / count); });
  return encode(plan.page, numbers);
}

}  // namespace topolife::detail

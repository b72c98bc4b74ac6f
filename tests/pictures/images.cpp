#include "support/checks.hpp"

#include <topolife/pictures.hpp>

#include <gif_lib.h>
#include <png.h>
#include <range/v3/view/take.hpp>

#include <cmath>
#include <fstream>
#include <set>

namespace {

using namespace pictures;

struct decoded {
  int width;
  int height;
  std::vector<colour> pixels;

  /// At so far across and down, from 0 to 1.
  colour at(double x, double y) const {
    return pixels.at((static_cast<std::size_t>(y * height) * static_cast<std::size_t>(width)) +
                     static_cast<std::size_t>(x * width));
  }
};

std::string bytes_of(image_format format, const std::vector<any_world>& run, const style& look = {}) {
  recording record(format, look);
  for (const any_world& w : run) record.add(w);
  return record.bytes();
}

decoded decode_png(const std::string& bytes) {
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&header, bytes.data(), bytes.size()) != 0);
  header.format = PNG_FORMAT_RGB;
  decoded result{static_cast<int>(header.width), static_cast<int>(header.height),
                 std::vector<colour>(std::size_t{header.width} * header.height)};
  REQUIRE(png_image_finish_read(&header, nullptr, result.pixels.data(), 0, nullptr) != 0);
  return result;
}

decoded png_of(const std::vector<any_world>& run, const style& look = {.size = 200}) {
  return decode_png(bytes_of(image_format::png, run, look));
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::vector<any_world> first_of(const any_world& start, const any_rule& rule, int count) {
  std::vector<any_world> run;
  for (const any_world& w : start | generations(rule) | ranges::views::take(count)) run.push_back(w);
  return run;
}

const colour empty_ink = palette_for(2)[0];
const colour live_ink = palette_for(2)[1];

}  // namespace

TEST_CASE("each cell of a grid is where the display has it, in its state's colour") {
  const auto state = [](point<2> p) { return static_cast<any_state>((p[0] + (2 * p[1])) % 5); };
  const decoded picture = png_of({world(box({5, 3}), state)});
  for (const point<2> p : box({5, 3}).cells()) {
    CHECK(picture.at((static_cast<double>(p[0]) + 0.5) / 5, (static_cast<double>(p[1]) + 0.5) / 3) ==
          palette_for(5)[state(p)]);
  }
  CHECK(png_of({world(box({1, 1}), soup(1))}, {.palette = {{}, {9, 8, 7}}}).at(0.5, 0.5) == colour{9, 8, 7});
}

TEST_CASE("the third axis goes across, and the fourth down") {
  const decoded picture = png_of({world(box({1, 1, 2, 2}), {{0, 0, 1, 0}})});
  CHECK(picture.at(0.75, 0.25) == live_ink);
  CHECK(picture.at(0.25, 0.75) == empty_ink);
  CHECK(picture.at(0.5, 0.25) != empty_ink);
}

TEST_CASE("a run on a line is a space-time diagram") {
  const decoded picture = png_of(first_of(world(infinite<1>(), {{0}}), rules::wolfram(90), 3));
  const std::array<std::string_view, 3> rows{"...*...", "..*.*..", ".*...*."};
  for (std::size_t y = 0; y < 3; ++y) {
    for (std::size_t x = 0; x < 7; ++x) {
      CHECK(picture.at((static_cast<double>(x) + 0.5) / 7, (static_cast<double>(y) + 0.5) / 3) ==
            (rows.at(y)[x] == '*' ? live_ink : empty_ink));
    }
  }
}

TEST_CASE("a world larger than the picture is shaded by density") {
  const auto thinning = [](point<2> p) { return p[0] < 1000 || (p[0] < 2000 && p[1] % 4 == 0); };
  for (const stencil& shape : {stencil(moore), stencil(hexagonal_rows)}) {
    const decoded picture = png_of({world(box({3000, 500}, shape), thinning)});
    CHECK(picture.width <= 200);
    CHECK(picture.at(0.15, 0.5) == live_ink);
    CHECK(picture.at(0.5, 0.5).red > live_ink.red + 30);
    CHECK(picture.at(0.5, 0.5).red < empty_ink.red - 30);
    CHECK(picture.at(0.85, 0.5) == empty_ink);
  }
  const decoded stream = png_of({open_named("gun").world | evolve(rules::conway, 1'000'000'000'000)});
  CHECK(stream.at(0.5, 0.5) != empty_ink);
  CHECK(stream.at(0.2, 0.8) == empty_ink);
}

TEST_CASE("densities are the same from every engine's cells") {
  const any_world start = patch(infinite<2>(), 60, soup(0.4, 3));
  const any_region window{{-50, -71}, {66, 40}};
  const any_world stepped = start | evolve(rules::conway, 2, {.engine = engine::reference});
  std::vector<double> wanted(std::size_t{13} * 16);
  for (const point<2> p : live_cells(as<point<2>, bool>(stepped))) {
    const point<2> from = p - point{-50, -71};
    if (from[0] >= 0 && from[0] <= 116 && from[1] <= 111)
      wanted.at(static_cast<std::size_t>((from[0] / 9) + (13 * (from[1] / 7)))) += 1;
  }
  for (double& count : wanted) count /= 63;

  for (const engine which : {engine::sparse, engine::tiles, engine::hashlife, engine::light_cone}) {
    CHECK(densities(start | evolve(rules::conway, 2, {.engine = which}), window, {9, 7}) == wanted);
  }
  const axis wide = axis::open(140).from(-70);
  CHECK(densities(any_world(any_space(grid({wide, wide})), live_cells(stepped)), window, {9, 7}) == wanted);
  CHECK(densities(any_world(any_space(infinite<2>())) | evolve(rules::life_like({0}, {})), window, {200, 200}) ==
        std::vector{1.0});
  CHECK_REFUSED("at least 1", densities(start, window, {0, 1}));
}

TEST_CASE("tiles keep their shapes") {
  const auto corners = [](const any_space& where) { return scene_of(any_world(where)).outlines.front().size(); };
  CHECK(corners(box({4, 4}, hexagonal)) == 6);
  CHECK(corners(box({4, 4}, triangular)) == 3);
  CHECK(corners(penrose(2)) == 4);
  CHECK(scene_of(world(geodesic(2))).is_solid);

  // The disc is round, and filled to its edge.
  const decoded disc = png_of({world(hyperbolic(7, 3), {std::string("h")})});
  CHECK(disc.at(0.5, 0.5) == live_ink);
  CHECK(disc.at(0.5, 0.04).blue < 235);
  CHECK(disc.at(0.12, 0.12).blue > 235);
}

TEST_CASE("one function gives a topology of one's own its pictures") {
  struct wedges {
    std::array<int, 2> operator()(int cell) const { return {(cell + 1) % 4, (cell + 3) % 4}; }
    static std::array<int, 4> cells() { return {0, 1, 2, 3}; }
    static polygon outline(int cell) {
      const polygon corners{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
      return {{0, 0}, corners.at(static_cast<std::size_t>(cell)), corners.at(static_cast<std::size_t>(cell) + 1)};
    }
  };
  const decoded picture = png_of({world(wedges{}, {1})});
  CHECK(picture.at(0.85, 0.5) == live_ink);
  CHECK(picture.at(0.5, 0.85) == empty_ink);
}

TEST_CASE("a graph is laid out with its neighbours near") {
  std::vector<std::pair<int, int>> ring;
  ring.reserve(30);
  for (int node = 0; node < 30; ++node) ring.emplace_back(node, (node + 1) % 30);
  const scene drawn = scene_of(world(graph(ring)));
  const auto apart = [&](std::size_t a, std::size_t b) {
    return std::hypot(drawn.outlines[a][0].x - drawn.outlines[b][0].x, drawn.outlines[a][0].y - drawn.outlines[b][0].y);
  };
  CHECK(drawn.links.size() == 30);
  for (const auto [a, b] : drawn.links) CHECK(apart(a, b) == doctest::Approx(1.1).epsilon(0.15));
  CHECK(apart(0, 15) > 9);
  CHECK(scene_of(world(graph({{0, 0}}))).cells.size() == 1);
}

TEST_CASE("on a surface, cells touch their neighbours across every seam") {
  for (const notation& words : std::vector<notation>{{"torus:9x7"},
                                                     {"torus:9+2x7"},
                                                     {"torus:9x7+3"},
                                                     {"cylinder:9x7"},
                                                     {"moebius:9x7"},
                                                     {"klein:9x7"},
                                                     {"boy:9x7"},
                                                     {"sphere:7"},
                                                     {":K8*,6"},
                                                     {":K8*+1,6"},
                                                     {"torus:8x6", "hex"},
                                                     {"torus:8x6", "triangle"},
                                                     {"moebius:8x7", "hex-rows"}}) {
    CAPTURE(words.topology);
    const any_space where = parse_topology(words.topology, words.neighbours);
    const scene solid = scene_of(any_world(where), {.as_surface = true});
    std::size_t apart = 0;
    for (std::size_t one = 0; one < solid.cells.size(); ++one) {
      for (const any_cell& cell : where(solid.cells[one])) {
        const polygon& other =
            solid.outlines[static_cast<std::size_t>(std::ranges::find(solid.cells, cell) - solid.cells.begin())];
        const auto same = [](const vertex& a, const vertex& b) {
          return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 1e-5;
        };
        if (std::ranges::find_first_of(other, solid.outlines[one], same) == other.end()) ++apart;
      }
    }
    CHECK(apart == 0);
  }
  CHECK(!has_surface(box({5, 5})));
  CHECK_REFUSED("glued edges", png_of({world(box({5, 5}))}, {.as_surface = true}));
}

TEST_CASE("SVG, GIF and CSV") {
  const std::vector<any_world> run = first_of(world(torus({8, 6}), glider()), rules::conway, 3);
  const std::string svg = bytes_of(image_format::svg, run);
  CHECK(occurrences(svg, "<path") == 48);
  CHECK(occurrences(svg, "#124654") == 5);
  CHECK(occurrences(bytes_of(image_format::svg, {world(torus({500, 500}), soup(0.5))}), "base64,iVBORw0KGgo") == 1);

  const std::string gif = bytes_of(image_format::gif, run, {.size = 64, .delay = std::chrono::milliseconds(1230)});
  CHECK(gif.starts_with("GIF89a"));
  CHECK(occurrences(gif, "\x21\xf9\x04") == 3);
  CHECK(gif[gif.find("\x21\xf9\x04") + 4] == 123);
  CHECK(bytes_of(image_format::csv, run) == "generation,population\n0,5\n1,5\n2,5\n");
}

TEST_CASE("a film of large worlds keeps little of each, and shows what a picture of it would") {
  // How dark the last frame is on its left and on its right, or the same of a PNG.
  const auto halves = [](int width, const std::vector<int>& greens) {
    std::array<double, 2> sums{};
    for (std::size_t k = 0; k < greens.size(); ++k)
      sums.at(static_cast<int>(k) % width < width / 2 ? 0 : 1) += 2.0 * greens[k] / static_cast<double>(greens.size());
    return sums;
  };
  const auto last_frame = [&](const std::vector<any_world>& run, const style& look) {
    std::string bytes = bytes_of(image_format::gif, run, look);
    std::string_view rest = bytes;
    const auto read = [](GifFileType* file, GifByteType* to, int count) {
      auto& left = *static_cast<std::string_view*>(file->UserData);
      const std::size_t given = left.copy(reinterpret_cast<char*>(to), static_cast<std::size_t>(count));
      left.remove_prefix(given);
      return static_cast<int>(given);
    };
    GifFileType* const file = DGifOpen(&rest, read, nullptr);
    REQUIRE(DGifSlurp(file) == GIF_OK);
    std::vector<int> greens(static_cast<std::size_t>(file->SWidth * file->SHeight));
    for (const SavedImage& frame : std::span(file->SavedImages, run.size())) {
      for (std::size_t k = 0; k < greens.size(); ++k) {
        if (frame.RasterBits[k] != 255) greens[k] = file->SColorMap->Colors[frame.RasterBits[k]].Green;
      }
    }
    const auto result = halves(file->SWidth, greens);
    DGifCloseFile(file, nullptr);
    return result;
  };
  const auto check_alike = [&](const std::vector<any_world>& run, const style& look, const any_region& window) {
    style fixed = look;
    fixed.window = window;
    const auto still = png_of({run.back()}, fixed);
    std::vector<int> greens;
    greens.reserve(still.pixels.size());
    for (const colour pixel : still.pixels) greens.push_back(pixel.green);
    for (const std::size_t half : {0U, 1U})
      CHECK(last_frame(run, look).at(half) == doctest::Approx(halves(still.width, greens).at(half)).epsilon(0.03));
  };

  const auto board = world(torus({1024, 1024}), [](point<2> p) { return p[0] < 400 && soup(0.3)(p); });
  check_alike({board, board | evolve()}, {.size = 64}, {{0, 0}, {1023, 1023}});
  check_alike({board, board | evolve()}, {.size = 64, .window = {{380, 0}, {419, 39}}}, {{380, 0}, {419, 39}});
  const any_world blot = board | cropped({{0, 0}, {399, 399}}) | onto(infinite<2>());
  check_alike({blot | moved({500, 0}), blot}, {.size = 64}, {{-1, -1}, {900, 400}});

  const std::size_t budget = memory_budget();
  set_memory_budget(8 << 20);
  recording film(image_format::gif, {.size = 64});
  for (const auto& w : board | generations(rules::conway) | ranges::views::take(100)) CHECK_NOTHROW(film.add(w));
  set_memory_budget(budget);
}

TEST_CASE("pictures are saved by their extension") {
  const std::filesystem::path file = std::filesystem::temp_directory_path() / "topolife-picture-test.CSV";
  save_picture(file, world(infinite<2>(), glider()) | generations(rules::conway, 4) | ranges::views::take(2));
  std::ifstream in(file);
  CHECK(std::string(std::istreambuf_iterator(in), {}) == "generation,population\n0,5\n4,5\n");
  std::filesystem::remove(file);
  CHECK_REFUSED("end it in .svg", save_picture("life.jpg", world(box({2}))));
}

TEST_CASE("what cannot be drawn is refused") {
  const auto endless = world(infinite<2>(), soup(0.5));
  CHECK_REFUSED("needs a window", png_of({endless}));
  CHECK(png_of({endless}, {.size = 64, .window = {{0, 0}, {9, 9}}}).width > 50);
  CHECK(window_for(world(torus({unbounded, 5}), glider())) == any_region{{-1, 0}, {3, 4}});
  CHECK_REFUSED("2 coordinates", png_of({endless}, {.window = any_region{{0}, {9}}}));
  CHECK_REFUSED("from 16 to 4096", png_of({endless}, {.size = 0}));
  CHECK_REFUSED("at least one world", png_of({}));
  CHECK_REFUSED("one topology", png_of({world(box({2, 2})), world(box({3, 3}))}));
}

TEST_CASE("every state has a colour of its own") {
  for (const int states : {2, 8, 9, 100}) {
    std::set<int> seen;
    for (const colour one : palette_for(states)) seen.insert(one.red << 16 | one.green << 8 | one.blue);
    CHECK(std::ssize(seen) == states);
  }
}

TEST_CASE("a window is cut at the edges, and a long row of slices wraps") {
  const auto w = world(torus({8, 8}), glider());
  CHECK(scene_of(w, {.window = {{-5, -5}, {3, 20}}}).cells.size() == 32);
  CHECK(scene_of(w, {.window = bounds(w)}).cells.size() == 9);
  CHECK_REFUSED("misses the grid", scene_of(w, {.window = region<point<2>>{{8, 0}, {9, 1}}}));
  const decoded slices = png_of({world(box({1, 1, 9}), {{0, 0, 5}})});
  CHECK(slices.width == slices.height);
  CHECK(slices.at(0.85, 0.5) == live_ink);
}

namespace {

template <class State>
std::string picture_of(image_format format, const std::vector<world<point<2>, State>>& run, style look = {}) {
  look.size = 64;
  recording record(format, look);
  for (const auto& w : run) record.add(w);
  return record.bytes();
}

world<point<2>, double> strip_of(const std::vector<double>& numbers) {
  return from_states(box({std::ssize(numbers), 1}), numbers);
}

/// The colours across the middle of a picture, at so many even steps.
std::vector<colour> across_middle(const decoded& picture, std::size_t count) {
  std::vector<colour> colours(count);
  for (std::size_t k = 0; k < count; ++k)
    colours[k] = picture.at((static_cast<double>(k) + 0.4) / static_cast<double>(count), 0.5);
  return colours;
}

std::vector<colour> inks_of(const std::vector<double>& numbers, const style& look = {}) {
  return across_middle(decode_png(picture_of<double>(image_format::png, {strip_of(numbers)}, look)), numbers.size());
}

int brightness_of(colour one) { return (2 * one.red) + (7 * one.green) + one.blue; }

/// The first frame.
decoded decode_gif(const std::string& bytes) {
  const scratch_folder folder;
  std::ofstream(folder.path / "a.gif") << bytes;
  GifFileType* const film = DGifOpenFileName((folder.path / "a.gif").c_str(), nullptr);
  REQUIRE(DGifSlurp(film) == GIF_OK);
  decoded first{film->SWidth, film->SHeight, {}};
  for (int place = 0; place < first.width * first.height; ++place) {
    const GifColorType one = film->SColorMap->Colors[film->SavedImages->RasterBits[place]];
    first.pixels.push_back({one.Red, one.Green, one.Blue});
  }
  DGifCloseFile(film, nullptr);
  return first;
}

}  // namespace

TEST_CASE("numbers are drawn by a colour map") {
  const std::vector<colour> rising = inks_of({0, 1, 2, 3, 4});
  CHECK(std::ranges::adjacent_find(rising, std::less_equal{}, brightness_of) == rising.end());
  CHECK(inks_of({-5, 2, 9}, {.range = {0, 4}}) == std::vector{rising[0], rising[2], rising[4]});
  CHECK(inks_of({3, 3}) == std::vector{rising[4], rising[4]});

  const std::vector<colour> odd = inks_of({0, 4, std::nan(""), HUGE_VAL, -HUGE_VAL});
  CHECK(odd == std::vector<colour>{rising[0], rising[4], {255, 0, 255}, {0, 0, 0}, {0, 255, 255}});
  const std::vector<colour> signs = inks_of({-1, 0, 1});
  CHECK((signs[0].blue > signs[0].red && signs[1].blue == signs[1].red && signs[2].blue < signs[2].red));
  CHECK(inks_of({1, 2}, {.colour_map = {{9, 80, 7}, {200, 0, 0}}}) == std::vector<colour>{{9, 80, 7}, {200, 0, 0}});
  CHECK_REFUSED("two colours", inks_of({1}, {.colour_map = {colour{}}}));
  CHECK_REFUSED("run upward", inks_of({1}, {.range = {2, 1}}));
}

TEST_CASE("a large world of numbers shows its means, and a film has one range") {
  const std::vector<colour> rising = inks_of({0, 1, 2, 3, 4});
  const auto chequered = world(box({248, 248}), [](point<2> p) { return (p[0] + p[1]) % 2 == 0 ? 1.0 : 3.0; });
  CHECK(decode_png(picture_of<double>(image_format::png, {chequered})).at(0.5, 0.5) == rising[2]);
  const auto later = chequered.with({0, 0}, 0).with({0, 1}, 4);
  CHECK(decode_gif(picture_of<double>(image_format::gif, {chequered, later})).at(0.5, 0.5) == rising[2]);

  const auto dot = [](double number) {
    return world(infinite<2>()).with({0, 0}, true) | mapped([=](bool is) { return is ? number : 0; });
  };
  CHECK(decode_gif(picture_of<double>(image_format::gif, {dot(1), dot(4)})).at(0.5, 0.5) == rising[1]);
  CHECK(scene_of(dot(0.5)).cells.size() == 9);
}

TEST_CASE("integers are drawn as states for as long as the whole run fits a byte") {
  const auto wide = from_states(box({2, 1}), std::vector{0, 300});
  const auto narrow = wide.with({1, 0}, 1);
  for (const image_format format : {image_format::svg, image_format::gif, image_format::csv}) {
    CHECK(picture_of<int>(format, {narrow}) == bytes_of(format, {narrow}, {.size = 64}));
    CHECK(picture_of<int>(format, {narrow, wide}) ==
          picture_of<double>(format, {strip_of({0, 1}), strip_of({0, 300})}));
  }
  CHECK(picture_of<int>(image_format::csv, {narrow, wide}) == "generation,population,total\n0,1,1\n0,1,300\n");

  const auto endless = world(infinite<2>(), [](point<2> p) { return static_cast<int>(p[0]); });
  const auto shown = [&endless](coordinate left) {
    return across_middle(
        decode_png(picture_of<int>(image_format::png, {endless}, {.window = {{left, 0}, {left + 1, 0}}})), 2);
  };
  CHECK(shown(0) == std::vector{empty_ink, live_ink});
  CHECK(shown(255) == inks_of({0, 1}));
}

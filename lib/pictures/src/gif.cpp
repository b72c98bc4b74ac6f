#include <topolife/detail/message.hpp>

#include "encoders.hpp"

#include <cgif.h>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace topolife::detail {
namespace {

int packed(colour one) { return one.red << 16 | one.green << 8 | one.blue; }

int squared_distance(colour a, colour b) {
  const auto square = [](int n) { return n * n; };
  return square(a.red - b.red) + square(a.green - b.green) + square(a.blue - b.blue);
}

/// One table of colours for all the frames, so that each stores only what has changed.
class colour_table {
 public:
  /// Commoner colours come first, but only those far from any taken; then nearer and nearer ones, while there is room.
  explicit colour_table(std::span<const image> samples) {
    constexpr std::size_t most = 255;  // One entry is left to stand for "as before".
    std::map<int, std::pair<std::size_t, colour>> counts;
    for (const image& sample : samples) {
      for (const colour pixel : sample.pixels) ++counts.try_emplace(packed(pixel), 0, pixel).first->second.first;
    }
    std::vector<std::pair<std::size_t, colour>> commonest;
    for (const auto& entry : counts) commonest.push_back(entry.second);
    std::ranges::stable_sort(commonest, std::greater{}, &std::pair<std::size_t, colour>::first);
    for (int apart = 1024; apart > 0; apart /= 2) {
      for (const auto& [count, one] : commonest) {
        if (entries_.size() == most) return;
        if (entries_.empty() || squared_distance(entries_[nearest(one)], one) >= apart) entries_.push_back(one);
      }
    }
  }

  std::vector<colour>& entries() { return entries_; }

  std::vector<std::uint8_t> indices_of(const image& picture) {
    std::vector<std::uint8_t> indices;
    indices.reserve(picture.pixels.size());
    for (const colour pixel : picture.pixels) {
      const auto [known, is_new] = known_.try_emplace(packed(pixel));
      if (is_new) known->second = nearest(pixel);
      indices.push_back(known->second);
    }
    return indices;
  }

 private:
  std::uint8_t nearest(colour wanted) const {
    const auto best = std::ranges::min_element(entries_, {}, [wanted](colour one) { return squared_distance(one, wanted); });
    return static_cast<std::uint8_t>(best - entries_.begin());
  }

  std::vector<colour> entries_;
  std::unordered_map<int, std::uint8_t> known_;
};

/// No exception may pass through the library, which is C.
int append_bytes(void* text, const std::uint8_t* bytes, std::size_t count) noexcept {
  try {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
    return 0;
  } catch (const std::exception&) {
    return -1;
  }
}

}  // namespace

std::string encode_gif(const sheet& page, std::span<const any_world> run, std::chrono::milliseconds delay) {
  const raster points(page);
  // Besides a few of the frames, a swatch of every frame's own colours, in case some state is brief.
  constexpr std::size_t most_samples = 4;
  std::vector<image> samples{{0, 0, {}}};
  for (std::size_t index = 0; index < run.size(); ++index) {
    if (index % (1 + (run.size() / most_samples)) == 0) samples.push_back(points.paint(run[index]));
    std::vector<colour> own = page.colours_of(run[index]);
    std::ranges::sort(own, {}, packed);
    std::ranges::unique_copy(own, std::back_inserter(samples.front().pixels));
  }
  colour_table table(samples);

  std::string bytes;
  CGIF_Config header{};
  header.pGlobalPalette = &table.entries().front().red;
  header.numGlobalPaletteEntries = static_cast<std::uint16_t>(table.entries().size());
  header.attrFlags = CGIF_ATTR_IS_ANIMATED;
  header.width = static_cast<std::uint16_t>(page.width);
  header.height = static_cast<std::uint16_t>(page.height);
  header.pWriteFn = append_bytes;
  header.pContext = &bytes;
  std::unique_ptr<CGIF, int (*)(CGIF*)> film(cgif_newgif(&header), cgif_close);

  const auto check = [](bool succeeded) {
    if (!succeeded) fail<limit_error>("there is no memory to make the GIF");
  };
  check(film != nullptr);
  for (const any_world& w : run) {
    std::vector<std::uint8_t> indices = table.indices_of(points.paint(w));
    CGIF_FrameConfig one{};
    one.pImageData = indices.data();
    one.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    // Browsers take anything shorter than two hundredths of a second for a tenth.
    one.delay = static_cast<std::uint16_t>(std::clamp<std::int64_t>(delay.count() / 10, 2, 65'535));
    check(cgif_addframe(film.get(), &one) == CGIF_OK);
    require_memory(static_cast<double>(bytes.size()), "the GIF");
  }
  check(cgif_close(film.release()) == CGIF_OK);
  return bytes;
}

}  // namespace topolife::detail

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "encoders.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <map>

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
    std::map<int, std::pair<std::size_t, colour>> counts;
    for (const image& sample : samples) {
      heed_interruption(sample.pixels.size());
      for (const colour pixel : sample.pixels) ++counts.try_emplace(packed(pixel), 0, pixel).first->second.first;
    }
    std::vector<std::pair<std::size_t, colour>> commonest;
    commonest.reserve(counts.size());
    for (const auto& entry : counts) commonest.push_back(entry.second);
    std::ranges::stable_sort(commonest, std::greater{}, &std::pair<std::size_t, colour>::first);
    for (int apart = 1024; apart > 0; apart /= 2) {
      for (const auto& [count, one] : commonest) {
        if (entries_.size() == unchanged) return;
        if (entries_.empty() || squared_distance(entries_[nearest(one)], one) >= apart) entries_.push_back(one);
      }
    }
  }

  /// The index that stands for "as in the frame before".
  static constexpr std::uint8_t unchanged = 255;

  std::array<GifColorType, unchanged + 1> entries() const {
    std::array<GifColorType, unchanged + 1> all{};
    std::ranges::transform(entries_, all.begin(),
                           [](colour one) { return GifColorType{one.red, one.green, one.blue}; });
    return all;
  }

  std::vector<std::uint8_t> indices_of(const image& picture) {
    std::vector<std::uint8_t> indices(picture.pixels.size());
    std::ranges::transform(picture.pixels, indices.begin(), [this, recent = recent_.data()](colour pixel) {
      auto& [known, index] = recent[static_cast<std::uint64_t>(packed(pixel)) * golden_ratio >> (64 - recent_bits)];
      if (known != packed(pixel)) std::tie(known, index) = std::pair(packed(pixel), nearest(pixel));
      return index;
    });
    return indices;
  }

 private:
  std::uint8_t nearest(colour wanted) const {
    const auto best =
        std::ranges::min_element(entries_, {}, [wanted](colour one) { return squared_distance(one, wanted); });
    return static_cast<std::uint8_t>(best - entries_.begin());
  }

  std::vector<colour> entries_;
  /// Colours that have been looked up, each at a place that its hash gives.
  static constexpr int recent_bits = 17;
  std::vector<std::pair<int, std::uint8_t>> recent_{std::size_t{1} << recent_bits, {-1, 0}};
};

class gif_writer {
 public:
  gif_writer(int width, int height, const colour_table& table) : width_(width), height_(height) {
    int problem = 0;
    file_.reset(EGifOpen(&bytes_, append, &problem));
    check(file_ ? GIF_OK : GIF_ERROR);
    auto entries = table.entries();
    const ColorMapObject map{static_cast<int>(entries.size()), 8, false, entries.data()};
    EGifSetGifVersion(file_.get(), true);
    check(EGifPutScreenDesc(file_.get(), width, height, 8, 0, &map));

    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<std::uint8_t, 3> loop_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(file_.get(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(file_.get()));
  }

  void add(std::vector<std::uint8_t> indices, std::chrono::milliseconds delay) {
    heed_interruption(indices.size());
    std::vector<std::uint8_t> changes = indices;
    std::ranges::transform(last_, indices, changes.begin(), [](std::uint8_t before, std::uint8_t now) {
      return std::max(now, static_cast<std::uint8_t>(static_cast<int>(now == before) * colour_table::unchanged));
    });
    last_ = std::move(indices);

    // Browsers take anything shorter than two hundredths of a second for a tenth.
    const auto hundredths = static_cast<int>(std::clamp<std::int64_t>(delay.count() / 10, 2, 65'535));
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, hundredths, colour_table::unchanged};
    std::array<std::uint8_t, 4> packed_timing{};
    EGifGCBToExtension(&timing, packed_timing.data());
    check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, packed_timing.size(), packed_timing.data()));
    check(EGifPutImageDesc(file_.get(), 0, 0, width_, height_, false, nullptr));
    check(EGifPutLine(file_.get(), changes.data(), width_ * height_));
    require_memory(static_cast<double>(bytes_.size()), "the GIF");
  }

  /// So that the bytes are not copied as they grow. Room that is never written to costs no memory.
  void expect_frames(std::size_t count) { bytes_.reserve(std::min(2 * count * bytes_.size(), memory_budget() / 4)); }

  std::string finish() && {
    check(close(file_.release()));
    return std::move(bytes_);
  }

 private:
  /// No exception may pass through the library, which is C.
  static int append(GifFileType* file, const GifByteType* bytes, int count) noexcept {
    try {
      static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
      return count;
    } catch (const std::exception&) {
      return 0;
    }
  }

  static int close(GifFileType* file) { return EGifCloseFile(file, nullptr); }

  static void check(int status) {
    if (status != GIF_OK) fail<limit_error>("there is no memory to make the GIF");
  }

  int width_;
  int height_;
  std::string bytes_;
  std::vector<std::uint8_t> last_;
  std::unique_ptr<GifFileType, int (*)(GifFileType*)> file_{nullptr, close};
};

}  // namespace

std::string encode_gif(const raster& points, std::size_t frames,
                       const std::function<std::vector<colour>(std::size_t)>& colours_of,
                       std::chrono::milliseconds delay) {
  // Besides a few of the frames, a swatch of every frame's own colours, in case some state is brief.
  constexpr std::size_t most_samples = 4;
  std::vector<image> samples{{0, 0, {}}};
  std::vector<bool> is_met(1 << 24);
  for (std::size_t index = 0; index < frames; ++index) {
    const std::vector<colour> own = colours_of(index);
    heed_interruption(own.size());
    if (index % (1 + (frames / most_samples)) == 0) samples.push_back(points.paint(own));
    for (const colour one : own) {
      if (is_met[static_cast<std::size_t>(packed(one))]) continue;
      is_met[static_cast<std::size_t>(packed(one))] = true;
      samples.front().pixels.push_back(one);
    }
  }
  colour_table table(samples);

  gif_writer film(samples.back().width, samples.back().height, table);
  for (std::size_t index = 0; index < frames; ++index) {
    film.add(table.indices_of(points.paint(colours_of(index))), delay);
    if (index == 0) film.expect_frames(frames);
  }
  return std::move(film).finish();
}

}  // namespace topolife::detail

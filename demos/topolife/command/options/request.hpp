#pragma once

#include <topolife/engine.hpp>
#include <topolife/io/file_format.hpp>
#include <topolife/io/notation.hpp>
#include <topolife/pictures/images.hpp>
#include <topolife/point.hpp>
#include <topolife/search/objects.hpp>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace command {

/// The command line itself is wrong, which is exit status 2.
class usage_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct seed_range {
  std::uint64_t first;
  std::uint64_t last;
};

/// What `topolife run` or `topolife play` was asked to do.
struct request {
  bool plays = false;
  std::string file;
  topolife::notation words;
  topolife::reading_options reading;
  std::optional<double> density;
  std::int64_t radius = 8;
  bool has_radius = false;
  std::uint64_t seed = 0;
  std::optional<seed_range> seeds;
  std::optional<double> synchrony;
  std::optional<double> noise;

  std::optional<std::int64_t> generations;
  bool until_cycle = false;
  bool objects = false;
  topolife::search::settling_limits limits;
  topolife::engine engine = topolife::engine::automatic;
  unsigned threads = 0;
  std::optional<std::size_t> max_memory;

  std::string output;
  /// Seconds between saves to `output` along the way.
  std::optional<double> checkpoint;
  std::optional<topolife::file_format> format;
  std::optional<topolife::pictures::image_format> image;
  topolife::pictures::style look;
  bool by_state = false;
  bool json = false;
  std::optional<topolife::any_region> window;
  std::optional<std::string> alive;
  std::optional<std::string> dead;
  bool skewed = false;
  std::optional<std::int64_t> every;
  std::optional<int> delay;
};

}  // namespace command

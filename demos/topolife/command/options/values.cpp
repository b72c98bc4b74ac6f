#include "command/options/values.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <concepts>
#include <vector>

namespace command {
namespace {

template <std::integral Integer>
std::optional<Integer> whole(std::string_view text) {
  Integer value{};
  const auto [stop, problem] = std::from_chars(text.begin(), text.end(), value);
  return problem == std::errc{} && stop == text.end() ? std::optional(value) : std::nullopt;
}

[[noreturn]] void refuse(std::string_view option, std::string_view text, std::string_view wanted) {
  throw usage_error(fmt::format("{} takes {}, not \"{}\"", option, wanted, text));
}

/// `factor` times `base` to the `power`; nothing from 2^62 up.
std::optional<std::int64_t> scaled(std::uint64_t factor, std::uint64_t base, std::uint64_t power) {
  constexpr auto limit = static_cast<std::uint64_t>(topolife::coordinate_limit);
  for (power = std::min<std::uint64_t>(power, 64); power > 0 && factor < limit; --power) {
    factor = base != 0 && factor > limit / base ? limit : factor * base;
  }
  return factor < limit ? std::optional(static_cast<std::int64_t>(factor)) : std::nullopt;
}

std::optional<std::int64_t> count_of(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("^eE"), text.size());
  std::optional<std::uint64_t> power = mark == text.size() ? 0 : whole<std::uint64_t>(text.substr(mark + 1));
  std::string digits(text.substr(0, mark));
  const bool is_power = mark < text.size() && text[mark] == '^';
  if (const std::size_t dot = digits.find('.');
      dot != std::string::npos && !is_power && power >= digits.size() - dot - 1) {
    power = power.value_or(0) - (digits.size() - dot - 1);
    digits.erase(dot, 1);
  }
  const std::optional<std::uint64_t> number = whole<std::uint64_t>(digits);
  if (!number || !power) return std::nullopt;
  return is_power ? scaled(1, *number, *power) : scaled(*number, 10, *power);
}

template <std::integral Integer>
std::optional<std::pair<Integer, Integer>> range_of(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::optional<Integer> first = whole<Integer>(text.substr(0, dots));
  const std::optional<Integer> last = dots == std::string_view::npos ? first : whole<Integer>(text.substr(dots + 2));
  return first && last && *first <= *last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

}  // namespace

std::int64_t parse_count(std::string_view option, std::string_view text) {
  const std::optional<std::int64_t> count = count_of(text);
  if (!count) refuse(option, text, "a whole number from 0 to below the limit of 2^62, such as 1000, 2^30 or 1e9");
  return *count;
}

std::uint64_t parse_seed(std::string_view option, std::string_view text) {
  const std::optional<std::uint64_t> seed = whole<std::uint64_t>(text);
  if (!seed) refuse(option, text, "a whole number from 0 to below 2^64");
  return *seed;
}

seed_range parse_seeds(std::string_view text) {
  const auto range = range_of<std::uint64_t>(text);
  if (!range) refuse("--seeds", text, "a rising range such as 1..1000");
  return {range->first, range->second};
}

std::size_t parse_bytes(std::string_view text) {
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = topolife::detail::lower_case(text.substr(unit_at));
  const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
  const bool is_unit = unit.size() <= 1 || (power != 0 && (unit.substr(1) == "b" || unit.substr(1) == "ib"));
  const std::optional<std::uint64_t> number = whole<std::uint64_t>(text.substr(0, unit_at));
  const auto bytes = number && is_unit && power != std::string_view::npos ? scaled(*number, 1024, power) : std::nullopt;
  if (!bytes || *bytes == 0) refuse("--max-memory", text, "a size such as 512M or 2G");
  return static_cast<std::size_t>(*bytes);
}

topolife::any_region parse_window(std::string_view text) {
  std::vector<topolife::coordinate> firsts;
  std::vector<topolife::coordinate> lasts;
  for (const std::string_view part : topolife::detail::split(text, ",")) {
    const auto range = range_of<topolife::coordinate>(part);
    if (!range || firsts.size() == topolife::max_dimensions)
      refuse("--window", text, "a range for each axis, such as -5..5,0..9");
    firsts.push_back(range->first);
    lasts.push_back(range->second);
  }
  return {topolife::any_point(firsts), topolife::any_point(lasts)};
}

}  // namespace command

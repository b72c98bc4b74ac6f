#include "patterns/run_decoder.hpp"

#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

constexpr int letters = 24;
constexpr int prefixes = 10;

constexpr bool is_state_letter(char c) { return c >= 'A' && c < 'A' + letters; }

}  // namespace

bool run_decoder::feed(const line_reader& lines, std::string_view data) {
  for (std::size_t at = 0; at < data.size(); ++at) {
    const char c = data[at];
    const bool is_prefix = c >= first_prefix_ && c < first_prefix_ + prefixes;
    if (is_digit(c)) {
      if (count_ >= coordinate_limit / 10) lines.refuse<limit_error>("a run's count passes the limit of 2^62");
      count_ = (10 * std::max<coordinate>(count_, 0)) + (c - '0');
    } else if (is_prefix && at + 1 < data.size() && is_state_letter(data[at + 1])) {
      cells(lines, (letters * (c - first_prefix_ + 1)) + (data[++at] - 'A') + 1);
    } else if (c == 'b' || c == '.') {
      skip(lines, 0);
    } else if (c == 'o' || is_prefix) {
      cells(lines, 1);
    } else if (is_state_letter(c)) {
      cells(lines, c - 'A' + 1);
    } else if (c == '$') {
      skip(lines, 1);
    } else if (c == '/' && place_.size() == 3) {
      skip(lines, 2);
    } else if (c == '!') {
      count_ = -1;  // Some programs leave a count here, with nothing to repeat.
      return false;
    } else if (c != ' ' && c != '\t') {
      lines.refuse(quote(data.substr(at, 1)), " means nothing in run-length data, at ", quote(data.substr(at)));
    }
  }
  return true;
}

void run_decoder::finish(const line_reader& lines) const {
  if (count_ >= 0) lines.refuse("the data ends with the count ", count_, " and no cell after it, so it was cut short");
}

coordinate run_decoder::take_count(const line_reader& lines, std::size_t axis) {
  const coordinate count = count_ < 0 ? 1 : count_;
  count_ = -1;
  if (count > coordinate_limit - place_[axis] || (axis > 0 && !is_in_range(place_[axis] + count))) {
    lines.refuse<limit_error>("a run of ", count, " passes the limit of 2^62 on coordinates");
  }
  return count;
}

void run_decoder::cells(const line_reader& lines, int state) {
  if (state >= max_states) lines.refuse("the state ", state, " is beyond the last, which is 255");
  const coordinate count = take_count(lines, 0);
  if (count > 0) visit_({place_, count, static_cast<any_state>(state), lines.number()});
  place_[0] += count;
}

void run_decoder::skip(const line_reader& lines, std::size_t axis) {
  place_[axis] += take_count(lines, axis);
  for (std::size_t lower = 0; lower < axis; ++lower) place_[lower] = corner_[lower];
}

}  // namespace topolife::detail

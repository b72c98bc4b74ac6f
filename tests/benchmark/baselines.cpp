#include "baselines.hpp"

#include <topolife/look_around.hpp>

#include <array>
#include <cstdio>
#include <memory>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <unordered_map>

namespace benchmark {
namespace {

using namespace topolife;

/// bgolly's last line is "generation: population", with commas.
std::int64_t last_population(const std::string& command) {
  std::istringstream output(output_of(command));
  std::int64_t population = -1;
  for (std::string line; std::getline(output, line);) {
    std::erase(line, ',');
    if (line[0] >= '0' && line[0] <= '9' && line.find(": ") != std::string::npos)
      population = std::stoll(line.substr(line.find(": ") + 2));
  }
  if (population < 0) throw std::runtime_error("no population came from " + command);
  return population;
}

std::vector<std::uint8_t> bytes_of(const any_world& w) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(w.topology().cells().size());
  if (w.topology().lattice()) {
    for (const auto& states : rows(w)) bytes.insert(bytes.end(), states.begin(), states.end());
  } else {
    for (const any_cell& cell : all_cells(w)) bytes.push_back(w(cell));
  }
  return bytes;
}

/// Indexed by twice the count, plus the cell's own state.
std::vector<std::uint8_t> table_of(const rules::life_like& rule, int degree) {
  std::vector<std::uint8_t> table;
  table.reserve(2 * (static_cast<std::size_t>(degree) + 1));
  for (int index = 0; index < 2 * (degree + 1); ++index) table.push_back(rule(index % 2 != 0, index / 2) ? 1 : 0);
  return table;
}

template <std::unsigned_integral Count>
void add_into(Count* __restrict sums, const Count* __restrict terms, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) sums[i] += terms[i];
}

/// Compares whole arrays, as NumPy code would. `own` is 1 where a cell's sum takes in the cell.
template <std::unsigned_integral Count>
void apply_rule(const rules::life_like& rule, Count own, const Count* __restrict sums,
                std::span<const std::uint8_t> cells, std::vector<std::uint8_t>& next) {
  next.assign(cells.size(), 0);
  const std::uint8_t* __restrict const alive = cells.data();
  std::uint8_t* __restrict const lives = next.data();
  for (const int state : {0, 1}) {
    for (const auto [first, last] : (state == 0 ? rule.born() : rule.stay()).intervals()) {
      const auto least = static_cast<Count>(first + (state * own));
      const auto span = static_cast<Count>(last - first);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        lives[i] |=
            static_cast<std::uint8_t>((alive[i] ^ state ^ 1) & (static_cast<Count>(sums[i] - least) <= span ? 1 : 0));
      }
    }
  }
}

/// A grid's bytes, and round them those of the cells that its edges are glued to.
class padded_array {
 public:
  explicit padded_array(const lattice& grid)
      : grid_(grid), bytes_(static_cast<std::size_t>((width_ + (2 * rim_)) * (height_ + (2 * rim_)))) {}

  std::uint8_t* at(coordinate x, coordinate y) {
    return bytes_.data() + ((y + rim_) * (width_ + (2 * rim_))) + x + rim_;
  }

  void fill(const std::uint8_t* cells) {
    for (coordinate y = -rim_; y < height_ + rim_; ++y) {
      const bool is_inside = y >= 0 && y < height_;
      if (is_inside) std::copy_n(cells + (y * width_), width_, at(0, y));
      for (coordinate x = -rim_; x < width_ + rim_; x += is_inside && x == -1 ? width_ + 1 : 1) {
        if (const auto cell = grid_.resolve({x, y})) *at(x, y) = cells[((*cell)[1] * width_) + (*cell)[0]];
      }
    }
  }

 private:
  const lattice& grid_;
  coordinate width_ = grid_.axes()[0].length;
  coordinate height_ = grid_.axes()[1].length;
  coordinate rim_ = std::max(grid_.stencil().reach(0), grid_.stencil().reach(1));
  std::vector<std::uint8_t> bytes_;
};

/// Times `steps` calls of `step`, which takes the bytes on in place.
measurement time_steps(const std::vector<std::uint8_t>& first, int steps,
                       const std::function<void(std::vector<std::uint8_t>&)>& step) {
  std::vector<std::uint8_t> now = first;
  return timed([&] {
    std::ranges::copy(first, now.begin());
    for (int count = 0; count < steps; ++count) step(now);
    return std::ranges::count(now, 1);
  });
}

}  // namespace

std::string for_shell(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string{c};
  return word + '\'';
}

std::string output_of(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): the commands are the benchmark's own.
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
  std::string text;
  for (std::array<char, 256> buffer{}; output && std::fgets(buffer.data(), buffer.size(), output.get()) != nullptr;)
    text += buffer.data();
  return text;
}

measurement run_bgolly(const std::string& program, const std::string& algorithm, const std::string& file,
                       std::int64_t steps) {
  const auto to = [&](std::int64_t generation) {
    const std::string command = for_shell(program) + " -M 4000 -a " + for_shell(algorithm) + " -m " +
                                std::to_string(generation) + " -i " + std::to_string(steps) + ' ' + for_shell(file) +
                                " 2>&1";
    return timed([&command] { return last_population(command); });
  };
  const measurement whole = to(steps);
  return {whole.seconds - to(0).seconds, whole.population};
}

measurement run_adjacency_loop(const any_world& start, const rules::life_like& rule, int steps) {
  std::unordered_map<any_cell, std::uint32_t> numbers;
  for (const any_cell& cell : all_cells(start)) numbers.emplace(cell, numbers.size());
  std::vector<std::uint32_t> links;
  std::vector<std::size_t> starts{0};
  for (const any_cell& cell : all_cells(start)) {
    for (const any_cell& other : neighbours(start, cell)) links.push_back(numbers.at(other));
    starts.push_back(links.size());
  }
  const std::vector<std::uint8_t> table = table_of(rule, 255);
  std::vector<std::uint8_t> next(numbers.size());
  return time_steps(bytes_of(start), steps, [&](std::vector<std::uint8_t>& now) {
    const std::span<const std::uint8_t> alive = now;
    const std::span<const std::uint32_t> to = links;
    const std::span<const std::size_t> from = starts;
    for (std::size_t cell = 0; cell < alive.size(); ++cell) {
      std::size_t count = 0;
      for (std::size_t link = from[cell]; link < from[cell + 1]; ++link) count += alive[to[link]];
      next[cell] = table[(2 * count) + alive[cell]];
    }
    now.swap(next);
  });
}

measurement run_separable_sums(const any_world& start, const rules::life_like& rule, int steps) {
  const lattice grid = *start.topology().lattice();
  std::vector<std::uint8_t> next;
  std::vector<std::uint16_t> total;
  std::vector<std::uint16_t> before;
  return time_steps(bytes_of(start), steps, [&](std::vector<std::uint8_t>& now) {
    total.assign(now.begin(), now.end());
    std::size_t stride = 1;
    for (const axis& along : grid.axes()) {
      before = total;
      const std::size_t slab = stride * static_cast<std::size_t>(along.length);
      for (std::size_t base = 0; base < total.size(); base += slab) {
        for (const std::size_t roll : {stride, slab - stride}) {
          add_into(&total[base], before.data() + base + roll, slab - roll);
          add_into(total.data() + base + slab - roll, &before[base], roll);
        }
      }
      stride = slab;
    }
    apply_rule<std::uint16_t>(rule, 1, total.data(), now, next);
    now.swap(next);
  });
}

measurement run_padded_array(const any_world& start, const rules::life_like& rule, int steps) {
  const lattice grid = *start.topology().lattice();
  std::vector<std::uint8_t> next;
  const std::array offsets{grid.stencil().offsets(2, false), grid.stencil().offsets(2, true)};
  const coordinate width = grid.axes()[0].length;
  const coordinate height = grid.axes()[1].length;
  padded_array padded(grid);
  std::vector<std::uint8_t> sums(static_cast<std::size_t>(width));
  return time_steps(bytes_of(start), steps, [&](std::vector<std::uint8_t>& now) {
    padded.fill(now.data());
    const coordinate kinds = grid.stencil().has_parity() ? 2 : 1;
    for (coordinate y = 0; y < height; ++y) {
      for (coordinate first = 0; first < kinds; ++first) {
        std::ranges::fill(sums, 0);
        for (const any_point& offset : offsets.at(grid.stencil().is_odd(point{first, y}) ? 1 : 0)) {
          add_into(sums.data(), padded.at(offset[0], y + offset[1]), sums.size());
        }
        apply_rule<std::uint8_t>(rule, 0, sums.data(), {padded.at(0, y), sums.size()}, next);
        std::uint8_t* const cells = now.data() + (y * width);
        if (kinds == 1) std::ranges::copy(next, cells);
        for (auto x = static_cast<std::size_t>(first); kinds == 2 && x < next.size(); x += 2) cells[x] = next[x];
      }
    }
  });
}

}  // namespace benchmark

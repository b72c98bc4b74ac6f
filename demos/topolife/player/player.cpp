#include "player/player.hpp"

#include <topolife/questions.hpp>

#include "player/screen.hpp"
#include "player/view.hpp"
#include "terminal/animation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace player {
namespace {

using namespace topolife;
using std::chrono::milliseconds;
using clock = std::chrono::steady_clock;

constexpr std::array<std::string_view, 12> keys{
    " space         pause, or go on",
    " n or .        one generation",
    " + -           faster, slower",
    " arrows, hjkl  move the cursor; with shift, pan",
    " i o           zoom in, out",
    " f             fit the world to the screen",
    " enter or t    toggle the cell at the cursor",
    " r             a new soup",
    " [ ]           the slice before, after; or turn a solid",
    " tab           slice along the next axis",
    " ?             hide these keys",
    " q             quit",
};

class session {
 public:
  session(const command::request& wanted, command::outcome start, const step_listener& before_step)
      : wanted_(wanted), before_step_(before_step), now_(std::move(start)) {
    if (wanted.generations) pause_at_ = world_.generation() + *wanted.generations;
    if (now_.cycle) pause_at_ = now_.cycle->start + now_.cycle->period;
    const any_space topology = world_.topology();
    view_ = topology.lattice() ? make_lattice_view(*topology.lattice(), wanted) : make_scatter_view();
    view_->fit(world_, terminal_.blank().size());
  }

  command::outcome run() && {
    for (clock::time_point due = clock::now() + delay_;;) {
      if (pause_at_ && world_.generation() >= *pause_at_) {
        is_running_ = false;
        pause_at_.reset();
      }
      if (!terminal_.has_key()) draw();
      const auto wait = std::chrono::ceil<milliseconds>(due - clock::now());
      const int key = terminal_.key(is_running_ ? std::max(wait, milliseconds(0)) : milliseconds(500));
      if (key == 'q' || key == must_end) return std::move(now_);
      if (key != no_key) attempt([&] { obey(key); });
      if (!is_running_ || clock::now() < due) continue;
      due = clock::now() + delay_;
      attempt([this] { step(pause_at_ ? std::min(stride_, *pause_at_ - world_.generation()) : stride_); });
    }
  }

 private:
  /// What cannot be done is said on the status line, and the world is kept.
  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const error& problem) {
      is_running_ = false;
      trouble_ = terminal::harmless(problem.what());
    }
  }

  /// A key cuts a long stride short, so that the player always answers.
  void step(std::int64_t generations) {
    before_step_(now_);
    std::stop_source stop;
    const clock::time_point began = clock::now();
    evolve_options options = running_;
    options.stop = stop.get_token();
    options.progress = [&](std::int64_t /*generation*/) {
      if (clock::now() - began > milliseconds(50) && terminal_.has_key()) stop.request_stop();
    };
    world_ = world_ | evolve(rule_, generations, options);
    now_.seconds += std::chrono::duration<double>(clock::now() - began).count();
  }

  /// The pause shrinks to a frame's worth, and after that the stride grows.
  void change_speed(bool is_faster) {
    constexpr milliseconds shortest(15);
    constexpr milliseconds longest(2000);
    constexpr std::int64_t longest_stride = std::int64_t{1} << 50;
    if (is_faster ? delay_ > shortest : stride_ == 1) {
      delay_ = std::clamp(is_faster ? delay_ / 2 : delay_ * 2, shortest, longest);
    } else {
      stride_ = is_faster ? std::min(stride_, longest_stride / 2) * 2 : stride_ / 2;
    }
  }

  void reseed() {
    const any_space topology = world_.topology();
    const std::uint64_t seed = now_.seed.value_or(wanted_.seed) + 1;
    const soup state(wanted_.density.value_or(usual_density), seed);
    world_ = topology.is_finite() ? world(topology, state) : patch(topology, wanted_.radius, state);
    now_.seed = seed;
    if (!topology.is_finite()) view_->fit(world_, terminal_.blank().size());
  }

  void toggle() {
    if (const std::optional<any_cell> cell = view_->cell_at_cursor()) {
      world_ = world_.with(*cell, static_cast<any_state>((world_(*cell) + 1) % rule_.states()));
    }
  }

  void obey(int key) {
    trouble_.clear();
    switch (key) {
      case ' ': is_running_ = !is_running_; return;
      case 'n':
      case '.': is_running_ = false; return step(1);
      case '+':
      case '=': return change_speed(true);
      case '-': return change_speed(false);
      case 'h': return view_->move({-1, 0});
      case 'j': return view_->move({0, 1});
      case 'k': return view_->move({0, -1});
      case 'l': return view_->move({1, 0});
      case 'H': return view_->pan({-1, 0});
      case 'J': return view_->pan({0, 1});
      case 'K': return view_->pan({0, -1});
      case 'L': return view_->pan({1, 0});
      case 'i': return view_->zoom(-1);
      case 'o': return view_->zoom(1);
      case 'f': return view_->fit(world_, terminal_.blank().size());
      case 't':
      case '\n': return toggle();
      case 'r': return reseed();
      case '[': return view_->slice(-1);
      case ']': return view_->slice(1);
      case '\t': return view_->next_axis();
      case '?': shows_keys_ = !shows_keys_; return;
      default: return;
    }
  }

  std::string status() const {
    std::string count;
    try {
      count = std::to_string(population(world_));
    } catch (const error&) {
      count = "endless";
    }
    const engine used = last_engine(world_) ? *last_engine(world_) : choose_engine(world_, rule_, running_).engine;
    const double rate =
        1000 * static_cast<double>(stride_) / static_cast<double>(std::max<std::int64_t>(delay_.count(), 1));
    return fmt::format(" generation {} | population {} | {} | {} | ? keys | {}", world_.generation(), count,
                       to_string(used), is_running_ ? fmt::format("{:.3g}/s", rate) : "paused",
                       terminal::harmless(view_->whereabouts()));
  }

  void draw() {
    canvas page = terminal_.blank();
    spot cursor;
    std::string line;
    attempt([&] {
      line = status();
      cursor = view_->draw(world_, page);
    });
    screen::show(page, cursor, trouble_.empty() ? line : ' ' + trouble_,
                 std::span(keys).first(shows_keys_ ? keys.size() : 0));
  }

  const command::request& wanted_;
  const step_listener& before_step_;
  command::outcome now_;
  any_world& world_ = now_.state.world;
  const any_rule& rule_ = now_.state.rule;
  evolve_options running_{.engine = wanted_.engine, .threads = wanted_.threads};
  std::optional<std::int64_t> pause_at_;
  std::int64_t stride_ = wanted_.every.value_or(1);
  milliseconds delay_{wanted_.delay.value_or(60)};
  bool is_running_ = true;
  bool shows_keys_ = false;
  std::string trouble_;
  screen terminal_;
  std::unique_ptr<view> view_;
};

}  // namespace

command::outcome play(const command::request& wanted, command::outcome start, const step_listener& before_step) {
  return session(wanted, std::move(start), before_step).run();
}

}  // namespace player

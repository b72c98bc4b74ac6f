#include "player/screen.hpp"

#include "terminal/signals.hpp"

#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

// Its macros have such names as `box`, `move` and `clear`.
#define NCURSES_NOMACROS
#include <curses.h>

namespace player {
namespace {

volatile std::sig_atomic_t was_quit_pressed = 0;

void note_quit(int /*signal*/) { was_quit_pressed = 1; }

bool is_asked_to_end() { return was_quit_pressed != 0 || terminal::was_asked_to_end(); }

void restore_and_crash(int signal) {
  endwin();  // NOLINT(bugprone-signal-handler): not safe, but the program is lost already and the terminal need not be.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

constexpr std::array crashes{SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE};

/// States from 2 up take these in turn.
constexpr std::array<short, 6> hues{COLOR_RED, COLOR_YELLOW, COLOR_CYAN, COLOR_MAGENTA, COLOR_GREEN, COLOR_BLUE};

int look_of(topolife::any_state state) {
  if (state < 2) return static_cast<int>(state == 0 ? A_DIM : A_NORMAL);
  return COLOR_PAIR(1 + ((state - 2) % static_cast<int>(hues.size())));
}

void write_at(spot place, std::string_view text, int look) {
  wattrset(stdscr, look);
  mvwaddnstr(stdscr, place.y, place.x, text.data(), static_cast<int>(text.size()));
}

/// The pattern may have come by standard input, and keys must then come from the terminal itself.
std::FILE* open_keyboard() {
  return isatty(STDIN_FILENO) != 0 ? fdopen(dup(STDIN_FILENO), "r") : std::fopen("/dev/tty", "r");
}

}  // namespace

bool has_terminal() {
  const char* const kind = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && kind != nullptr && *kind != '\0' && std::string_view(kind) != "dumb";
}

screen::screen() : keyboard_(open_keyboard(), std::fclose) {
  std::setlocale(LC_CTYPE, "");
  has_unicode_ = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  std::signal(SIGQUIT, note_quit);
  if (!keyboard_ || newterm(nullptr, stdout, keyboard_.get()) == nullptr) {
    throw std::runtime_error("this terminal cannot be played on; check TERM, or pipe the output for plain frames");
  }
  for (const int signal : crashes) std::signal(signal, restore_and_crash);
  cbreak();
  noecho();
  keypad(stdscr, true);
  set_escdelay(50);
  if (!has_colors() || start_color() == ERR || use_default_colors() == ERR) return;
  for (std::size_t index = 0; index < hues.size(); ++index)
    init_pair(static_cast<short>(index + 1), hues.at(index), -1);
}

screen::~screen() {
  endwin();
  std::signal(SIGQUIT, SIG_DFL);
  for (const int signal : crashes) std::signal(signal, SIG_DFL);
}

canvas screen::blank() const { return {{COLS, LINES - 1}, has_unicode_}; }

void screen::show(const canvas& page, spot cursor, std::string_view status, std::span<const std::string_view> help) {
  werase(stdscr);
  for (spot place; place.y < page.size().y; ++place.y) {
    for (place.x = 0; place.x < page.size().x; ++place.x) {
      if (const character& one = page.at(place); one.text != " ") write_at(place, one.text, look_of(one.state));
    }
  }
  const auto write_line = [&page](int y, std::string_view text, std::size_t width) {
    std::string line(text);
    line.resize(std::min(width, static_cast<std::size_t>(page.size().x)), ' ');
    write_at({0, y}, line, static_cast<int>(A_REVERSE));
  };
  constexpr std::size_t help_width = 62;
  int y = 0;
  for (const std::string_view line : help) write_line(y++, line, help_width);
  write_line(LINES - 1, status, std::string::npos);
  wmove(stdscr, cursor.y, cursor.x);
  wrefresh(stdscr);
}

int screen::key(std::chrono::milliseconds patience) {
  if (waiting_ != no_key) return std::exchange(waiting_, no_key);
  wtimeout(stdscr, static_cast<int>(patience.count()));
  const int pressed = is_asked_to_end() ? ERR : wgetch(stdscr);
  pollfd line{fileno(keyboard_.get()), 0, 0};
  if (is_asked_to_end() || (pressed == ERR && poll(&line, 1, 0) > 0)) return must_end;
  switch (pressed) {
    case ERR: return no_key;
    case KEY_UP: return 'k';
    case KEY_DOWN: return 'j';
    case KEY_LEFT: return 'h';
    case KEY_RIGHT: return 'l';
    case KEY_SR: return 'K';
    case KEY_SF: return 'J';
    case KEY_SLEFT: return 'H';
    case KEY_SRIGHT: return 'L';
    case KEY_ENTER: return '\n';
    default: return pressed;
  }
}

bool screen::has_key() {
  waiting_ = key({});
  return waiting_ != no_key;
}

}  // namespace player

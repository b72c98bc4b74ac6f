#pragma once

// Ctrl-C, a batch system's SIGTERM and a closed terminal's SIGHUP all ask the program to end. While it has work to
// lose, it takes that as a request: it stops, saves, and then ends by itself.
namespace terminal {

/// From now on, such a signal is only noted. A repeat ends the program, unless it comes within a second of the first,
/// since `timeout` and others send theirs twice.
void defer_ending_signals();

bool was_asked_to_end();

/// While it lives, such a signal ends the program at once, and so does one that has come already. It is for long work
/// that could not be saved anyway.
class nothing_to_lose {
 public:
  nothing_to_lose();
  nothing_to_lose(const nothing_to_lose&) = delete;
  nothing_to_lose& operator=(const nothing_to_lose&) = delete;
  ~nothing_to_lose();
};

}  // namespace terminal

// How the library and the interpreter share threads. There is one rule: no thread holds the GIL while it is in the
// library. It lets go on the way in, and takes the GIL again only for as long as a user's function runs. So whoever
// waits for one of the library's locks never keeps the GIL from the thread that has that lock.
#pragma once

#include <topolife/polling.hpp>

#include <nanobind/nanobind.h>

#include <cxxabi.h>

#include <concepts>
#include <exception>
#include <memory>
#include <optional>

namespace topolife::python {

namespace nb = nanobind;

/// As a parameter, an object that may be None.
using maybe_object = std::optional<nb::object>;

/// A Python object that may be copied and dropped on any thread, without the GIL, and even once Python has ended.
class kept_object {
 public:
  kept_object() = default;
  explicit kept_object(nb::handle object);

  nb::handle get() const { return object_.get(); }

 private:
  std::shared_ptr<PyObject> object_;
};

/// A user's function. The garbage collector cannot see into the library, so this does not keep it alive: the Python
/// object that needs it does, as `_callbacks.py` explains. It is empty if it was made from None.
class callback {
 public:
  callback() = default;
  explicit callback(const maybe_object& function);

  explicit operator bool() const { return reference_.get().is_valid(); }

  /// With the GIL.
  nb::object get() const;

 private:
  kept_object reference_;
};

/// A Python exception on its way through the library. One such as KeyboardInterrupt is only this, so that nothing
/// which tries a rule and forgives it can swallow that.
struct raised_in_python {
  kept_object exception;

  /// With the GIL.
  void raise_again() const;
};

/// Takes the GIL, on any thread. Throws if the interpreter is ending.
class held_gil {
 public:
  held_gil();
  held_gil(const held_gil&) = delete;
  held_gil& operator=(const held_gil&) = delete;
  ~held_gil();

 private:
  PyGILState_STATE before_;
};

/// Lets go of the GIL, and heeds signals meanwhile.
class released_gil {
 public:
  released_gil();
  released_gil(const released_gil&) = delete;
  released_gil& operator=(const released_gil&) = delete;
  ~released_gil();

 private:
  polling for_signals_;
  PyThreadState* thread_;
};

[[noreturn]] void throw_through_library(const nb::python_error& problem);

/// Python ends a daemon thread that asks for the GIL too late by unwinding it, which C++ frames do not survive.
[[noreturn]] void wait_for_process_to_end();

/// Raises what a signal handler does, as KeyboardInterrupt. It takes the GIL for itself.
void heed_signals();

/// For `atexit`: brings every other thread out of the library.
void prepare_for_exit();

template <std::invocable Work>
auto with_python(const Work& work) {
  const held_gil held;
  try {
    return work();
  } catch (const nb::python_error& problem) {
    throw_through_library(problem);
  } catch (const abi::__forced_unwind&) {
    wait_for_process_to_end();
  }
}

template <std::invocable Work>
auto without_python(const Work& work) {
  const released_gil released;
  return work();
}

/// For a function whose arguments and result are all C++'s own.
using in_library = nb::call_guard<released_gil>;

}  // namespace topolife::python

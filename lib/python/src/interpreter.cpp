#include "interpreter.hpp"

#include <topolife/error.hpp>

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace topolife::python {
namespace {

/// An ordinary exception, which the library may forgive in a call that it made only as a trial.
struct failure_in_python : raised_in_python, std::exception {
  explicit failure_in_python(kept_object raised) : raised_in_python{std::move(raised)} {}
};

/// What was dropped without the GIL waits here for a thread that has it. Waiting for the GIL instead could deadlock.
class dropped_objects {
 public:
  /// It is never destroyed, since a cache may be dropped as the process ends.
  static dropped_objects& all() {
    static auto* const list = new dropped_objects;
    return *list;
  }

  void add(PyObject* object) {
    const std::scoped_lock lock(mutex_);
    objects_.push_back(object);
    has_any_ = true;
  }

  void release() {
    if (!has_any_) return;
    std::unique_lock lock(mutex_);
    const std::vector<PyObject*> objects = std::exchange(objects_, {});
    has_any_ = false;
    lock.unlock();
    for (PyObject* const object : objects) Py_DECREF(object);
  }

 private:
  std::mutex mutex_;
  std::vector<PyObject*> objects_;
  std::atomic<bool> has_any_ = false;
};

void drop(PyObject* object) {
  if (Py_IsInitialized() != 0 && PyGILState_Check() != 0) {
    Py_DECREF(object);
  } else {
    dropped_objects::all().add(object);
  }
}

std::atomic<int> calls_in_library = 0;
std::atomic<std::thread::id> exiting_thread;

/// A thread that ends by SystemExit does so in silence.
void leave_if_exiting() {
  const std::thread::id exiting = exiting_thread;
  if (exiting != std::thread::id() && exiting != std::this_thread::get_id()) throw raised_in_python{};
}

}  // namespace

kept_object::kept_object(nb::handle object) : object_(object.inc_ref().ptr(), drop) {}

callback::callback(const maybe_object& function) {
  if (function) reference_ = kept_object(nb::weakref(*function));
}

nb::object callback::get() const {
  nb::object function = reference_.get()();
  if (function.is_none()) throw error("a function that this needs has been collected as garbage");
  return function;
}

void raised_in_python::raise_again() const {
  const nb::handle value = exception.get();
  if (!value.is_valid()) return PyErr_SetNone(PyExc_SystemExit);
  PyErr_Restore(value.type().inc_ref().ptr(), value.inc_ref().ptr(), PyException_GetTraceback(value.ptr()));
}

void throw_through_library(const nb::python_error& problem) {
  if (problem.matches(PyExc_Exception)) throw failure_in_python(kept_object(problem.value()));
  throw raised_in_python{kept_object(problem.value())};
}

void wait_for_process_to_end() {
  while (true) pause();
}

held_gil::held_gil() {
  leave_if_exiting();
  try {
    before_ = PyGILState_Ensure();
  } catch (const abi::__forced_unwind&) {
    wait_for_process_to_end();
  }
}

held_gil::~held_gil() { PyGILState_Release(before_); }

released_gil::released_gil() : for_signals_(heed_signals, std::chrono::milliseconds(50)) {
  leave_if_exiting();
  ++calls_in_library;
  thread_ = PyEval_SaveThread();
}

released_gil::~released_gil() {
  try {
    PyEval_RestoreThread(thread_);
    --calls_in_library;
    dropped_objects::all().release();
  } catch (const abi::__forced_unwind&) {
    wait_for_process_to_end();
  }
}

void heed_signals() {
  with_python([] {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  });
}

void prepare_for_exit() {
  exiting_thread = std::this_thread::get_id();
  // A thread that takes longer is asleep in a user's function, where it does no harm.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  const nb::gil_scoped_release released;
  while (calls_in_library > 0 && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace topolife::python

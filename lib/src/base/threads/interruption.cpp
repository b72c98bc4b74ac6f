#include "base/threads/interruption.hpp"

#include <topolife/polling.hpp>

#include <utility>

namespace topolife::detail {
namespace {

thread_local const std::function<bool()>* current_question = nullptr;
thread_local std::size_t work_since_asking = 0;

}  // namespace

interruptible::interruptible(const std::function<bool()>* should_stop)
    : outer_(std::exchange(current_question, should_stop)) {}

interruptible::~interruptible() { current_question = outer_; }

void heed_interruption(std::size_t work) {
  constexpr std::size_t work_between_questions = 4096;
  work_since_asking += work;
  if (work_since_asking < work_between_questions) return;
  work_since_asking = 0;
  polling::poll_if_due();
  const std::function<bool()>* const should_stop = current_question;
  if (should_stop == nullptr) return;
  const interruptible shield(nullptr);  // The question reaches the user's callback, which may use the library.
  if ((*should_stop)()) throw interrupted{};
}

}  // namespace topolife::detail

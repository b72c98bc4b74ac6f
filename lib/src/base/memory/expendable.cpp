#include "base/memory/expendable.hpp"

#include <map>
#include <mutex>

namespace topolife::detail {
namespace {

/// Owns every expendable value. Each is destroyed after the lock is released, since it may hold others.
struct cloakroom {
  std::mutex mutex;
  std::map<std::uint64_t, std::shared_ptr<void>> values;
  std::uint64_t last_ticket = 0;

  static cloakroom& shared() {
    static auto* const room = new cloakroom;  // Never destroyed, as a static world may outlive any static here.
    return *room;
  }

  /// Takes out the value with this ticket or, given none, the oldest.
  std::shared_ptr<void> take(std::uint64_t ticket) {
    const std::scoped_lock lock(mutex);
    const auto place = ticket != 0 ? values.find(ticket) : values.begin();
    return place == values.end() ? nullptr : std::move(values.extract(place).mapped());
  }
};

}  // namespace

expendable::expendable(const std::shared_ptr<void>& value) : value_(value) {
  cloakroom& room = cloakroom::shared();
  const std::scoped_lock lock(room.mutex);
  ticket_ = ++room.last_ticket;
  room.values.emplace(ticket_, value);
}

expendable& expendable::operator=(expendable&& other) noexcept {
  std::swap(value_, other.value_);
  std::swap(ticket_, other.ticket_);
  return *this;
}

expendable::~expendable() {
  if (ticket_ != 0) cloakroom::shared().take(ticket_);
}

bool expendable::drop_oldest() { return cloakroom::shared().take(0) != nullptr; }

}  // namespace topolife::detail

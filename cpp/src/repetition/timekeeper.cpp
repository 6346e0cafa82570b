#include "repetition/timekeeper.hpp"

#include <utility>

#include "anyview/limits.hpp"
#include "support/require.hpp"

namespace anyview {

void Timekeeper::check(double seconds) const {
  validate_times({&seconds, 1});
  require(seconds >= now_, "time went back; call finish() before the clock restarts");
}

bool Timekeeper::advance(double seconds, bool shows_somebody) {
  const double step = seconds - now_;
  if (shows_somebody && !expects_seconds_) steps_.add(step), steps_.require_seconds();
  if (step < limits::kInstant && (shows_somebody_ || !shows_somebody)) return false;
  earlier_step_ = std::exchange(step_, step);
  now_ = seconds, shows_somebody_ = shows_somebody;
  return true;
}

void Timekeeper::restart() {
  steps_ = Steps(kEarlyPauses);
  now_ = kNever, shows_somebody_ = false;
}

}  // namespace anyview

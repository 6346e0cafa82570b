#pragma once

#include <optional>
#include <vector>

#include "repetition/path.hpp"

namespace anyview::repetition {

/// A trip that goes under this share of the usual way is no repetition.
inline constexpr float kLeastExtent = 0.5f;

/// A way out and back.
struct Trip {
  /// Points of the path.
  std::size_t first, last;
  double start, turn, end;
  /// From its first pose to its farthest.
  float distance;
  /// The cosine between its line and that of the trip before.
  float likeness;
};

/// Follows one movement along its axis, the line from its first pose to its farthest. What goes
/// across that line, as most noise and changes of style do, does not disturb it.
class Swing {
 public:
  explicit Swing(std::size_t width) : axis_(width), line_(width), last_line_(width) {}

  /// Takes the line between two points for its axis, and will read the path from `first` on.
  void aim(const Path& path, std::size_t from, std::size_t to, std::size_t first);

  /// Reads on to the end of the next trip, if the path has one by `now`.
  std::optional<Trip> next(const Path& path, double now);

  bool is_under_way() const { return stage_ != Stage::home; }
  /// Whether the two follow one movement, from whichever end.
  bool is_like(const Swing& other) const;
  float length() const;

 private:
  enum class Stage { home, away, returning };

  /// In lengths of the axis.
  float position(const Path& path, std::size_t i) const;
  void restart_at(std::size_t i);
  /// Ends the trip under way, and gives it if it was this movement.
  std::optional<Trip> close(const Path& path);

  /// The lines are those of the last two trips.
  std::vector<float> axis_, line_, last_line_;
  float squared_length_ = 0;
  Stage stage_ = Stage::home;
  /// The next point to read, the lowest before the trip, its highest, and the lowest since that.
  std::size_t next_ = 0, low_ = 0, high_ = 0, back_ = 0;
};

}  // namespace anyview::repetition

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "anyview/model.hpp"

namespace anyview {

/// One occurrence of an action, on the clock of its frames.
struct Segment {
  double start, end;
  /// It points into the model.
  std::string_view label;
  /// The label's position in Model::labels().
  std::size_t index;
  /// The best that it reached.
  float score;
  /// When it was farthest from its first pose. Empty for an action that is held.
  std::optional<double> turn = {};
  /// How far it went, where 1 is as far as the training clips. Empty too if the model cannot say.
  std::optional<float> extent = {};
};

struct Event {
  enum class Kind { start, end };
  Kind kind;
  /// At the start, the action as seen so far; at the end, the final word on it.
  Segment segment;
  /// When the event was given: the time of its push, or of the last push for finish().
  double time;
};

struct Update {
  /// `known` from an action's start event to its end event.
  Status status;
  /// The action under way, if the status is `known`.
  Segment action;
  /// What this call decided. Valid until the next call.
  std::span<const Event> events;
  /// From 0 to 1 through the action under way. It never goes back within one action.
  std::optional<float> progress = {};
};

/// Finds actions in one person's skeletons as they arrive. Its memory is fixed when it is made.
/// Use a stream from one thread at a time; any number of streams may share a model.
class Stream {
 public:
  /// `up` is that of the skeletons to come.
  explicit Stream(const Model& model, Up up = Up::unknown) : Stream(model, up, 1) {}
  Stream(Stream&&) noexcept;
  Stream& operator=(Stream&&) noexcept;
  ~Stream();

  /// Takes joints x 3 or x 2 coordinates, or none if nobody is there. A time that repeats is
  /// ignored; one that goes back throws InputError and changes nothing. Times that keep coming a
  /// second or more apart are taken for milliseconds, and throw until the stream is finished.
  Update push(std::span<const float> joints, double seconds,
              std::span<const float> confidence = {});

  /// Ends what is under way. The stream is then as new, and its clock may start anywhere.
  Update finish();

 private:
  friend class PairStream;
  friend void expect_seconds(Stream&);
  friend std::vector<Segment> segment_joined(const Model&, const Clip&, std::size_t);
  /// For frames that hold the joints of so many people.
  Stream(const Model& model, Up up, std::size_t people);

  struct State;
  std::unique_ptr<State> state_;
};

/// One person in one frame, as Stream::push takes them.
struct Skeleton {
  std::span<const float> joints, confidence = {};
};

/// A Stream for the actions between two people. While either is missing, or they are farther apart
/// than in any trained action, its status is `nobody` and a push costs next to nothing.
class PairStream {
 public:
  explicit PairStream(const Model& model, Up up = Up::unknown);

  Update push(Skeleton first, Skeleton second, double seconds);
  Update finish() { return stream_.finish(); }

 private:
  friend void expect_seconds(PairStream&);

  Stream stream_;
  std::size_t joints_;
  std::vector<float> room_;
};

/// The end events of a stream that is given the whole recording, in the order of their starts.
std::vector<Segment> segment(const Model& model, const Clip& recording);
/// The same for the actions between two people.
std::vector<Segment> segment(const Model& model, const Scene& recording);

}  // namespace anyview

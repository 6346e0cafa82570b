#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "anyview/image.hpp"
#include "anyview/layout.hpp"
#include "anyview/pose_networks.hpp"
#include "anyview/stream.hpp"

namespace anyview {

class Estimator;
class HandReader;
struct Frame;

/// One person in one frame, with the joints of the tracker's layout.
struct Person {
  /// People count from zero, and one who returns gets their number again.
  std::size_t identity;
  /// joints x 3 metres: x right, y up, z towards the camera. The hips stay right above the origin.
  std::vector<float> joints;
  std::vector<float> confidence;
  /// joints x 2 positions in the picture.
  std::vector<float> pixels;
};

/// Follows people in pictures as they arrive, in constant memory. Use a tracker from one thread at
/// a time; any number of them may share the networks.
class LiveTracker {
 public:
  static constexpr double kUsualFps = 15;

  /// At most `max_fps` pictures a second are looked at, which may be infinite. With `hands`, the
  /// layout is blazepose75, and what is not seen of it is NaN: a hand, or the body of a lone hand.
  explicit LiveTracker(const PoseNetworks& networks, std::size_t max_people = 4,
                       double max_fps = kUsualFps, bool hands = false);
  LiveTracker(LiveTracker&&) noexcept;
  LiveTracker& operator=(LiveTracker&&) noexcept;
  ~LiveTracker();

  /// Everybody in the picture, the main person first, valid until the next call. A picture past
  /// `max_fps` gives the people of the one before. A time that is no later than the last one
  /// throws InputError and changes nothing.
  std::span<const Person> push(const Image& image, double seconds);
  /// The time of the last picture that was looked at.
  double seconds() const;
  const Layout& layout() const;
  /// Forgets everybody. The clock may then start anywhere.
  void reset();

  // For the library's own use.
  LiveTracker(std::shared_ptr<const Estimator> estimator, std::shared_ptr<const HandReader> hands,
              std::size_t max_people, double max_fps);
  std::span<const Person> push(const Frame& frame);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Somebody has come into view, or has stayed out of it for two seconds.
struct Presence {
  enum class Kind { appeared, lost };
  Kind kind;
  /// When they were last seen, and when this was given.
  double seen, time;
};

/// What one person is doing, or two together.
struct PersonUpdate {
  std::size_t person;
  Update update;
  /// Null while they are out of sight, and for a pair.
  const Person* pose = nullptr;
  std::optional<Presence> presence = {};
  std::optional<std::size_t> partner = {};
};

struct VideoOptions {
  std::size_t max_people = 4;
  /// In degrees across the picture's longer side, for placing pairs. By default the model's.
  std::optional<double> field_of_view = {};
};

/// Finds the actions of everybody in a video as its pictures arrive, in constant memory. Use a
/// stream from one thread at a time; any number of them may share a model and the networks.
class VideoStream {
 public:
  /// Hands are followed if the model has fingers. Throws SetupError for a model that was trained
  /// with another pose estimator.
  VideoStream(const Model& model, const PoseNetworks& networks, VideoOptions options = {});
  VideoStream(VideoStream&&) noexcept;
  VideoStream& operator=(VideoStream&&) noexcept;
  ~VideoStream();

  /// An update for each person, and for each pair who are near each other, valid until the next
  /// call. A picture past the model's rate, or whose time repeats, gives the last updates again
  /// without their news. A time that goes back throws InputError and changes nothing.
  std::span<const PersonUpdate> push(const Image& image, double seconds);
  /// Ends what is under way. The stream is then as new, and its clock may start anywhere.
  std::span<const PersonUpdate> finish();
  /// That of each pose.
  const Layout& layout() const;

  // For the library's own use.
  VideoStream(const Model& model, LiveTracker tracker, std::optional<double> field_of_view);
  std::span<const PersonUpdate> push(const Frame& frame);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace anyview

// The constructors for programs without Python, which read people with BlazePose in the core.

#include <locale>
#include <sstream>

#include "anyview/error.hpp"
#include "anyview/video.hpp"
#include "pose/blazepose.hpp"
#include "pose/hand_reader.hpp"
#include "recognition/model_data.hpp"

namespace anyview {
namespace {

/// How a model's training videos were read. Python's `json.dumps` wrote it, with no key twice.
class PoseSource {
 public:
  explicit PoseSource(const Model& model) : json_(model.data().record.text("pose_source")) {}

  /// As it is written. Empty if the key is absent.
  std::string value(const std::string& key) const {
    const std::string opening = '"' + key + "\": ";
    const std::size_t at = json_.find(opening), start = at + opening.size();
    return at == json_.npos ? "" : json_.substr(start, json_.find_first_of(",}", start) - start);
  }

  std::optional<double> number(const std::string& key) const {
    std::istringstream text(value(key));
    text.imbue(std::locale::classic());
    double result;
    return text >> result ? std::optional(result) : std::nullopt;
  }

 private:
  const std::string& json_;
};

std::shared_ptr<HandReader> hand_reader(const PoseNetworks& networks, bool wanted) {
  return wanted ? std::make_shared<HandReader>(networks.palm(), networks.hand()) : nullptr;
}

LiveTracker tracker_for(const Model& model, const PoseNetworks& networks, std::size_t max_people) {
  const PoseSource source(model);
  if (!source.value("estimator").empty() &&
      (source.value("name") != "\"blazepose\"" || source.value("model") != "null")) {
    throw SetupError("the model was trained with another pose estimator, which only Python runs");
  }
  const bool smooth = source.value("smooth") != "false";
  const bool every_frame = source.value("max_fps") == "null";
  return {std::make_shared<BlazePose>(networks.detector(), networks.landmarks(), smooth),
          hand_reader(networks, has_fingers(model.layout())), max_people,
          every_frame ? INFINITY : source.number("max_fps").value_or(LiveTracker::kUsualFps)};
}

}  // namespace

LiveTracker::LiveTracker(const PoseNetworks& networks, std::size_t max_people, double max_fps,
                         bool hands)
    : LiveTracker(std::make_shared<BlazePose>(networks.detector(), networks.landmarks()),
                  hand_reader(networks, hands), max_people, max_fps) {}

VideoStream::VideoStream(const Model& model, const PoseNetworks& networks, VideoOptions options)
    : VideoStream(model, tracker_for(model, networks, options.max_people),
                  options.field_of_view ? options.field_of_view
                                        : PoseSource(model).number("field_of_view")) {}

}  // namespace anyview

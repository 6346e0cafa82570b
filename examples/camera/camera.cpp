// Prints who comes and goes in a video or before a camera, and what they do.

#include <anyview/anyview.hpp>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <opencv2/videoio.hpp>

namespace {

void print(std::span<const anyview::PersonUpdate> updates) {
  for (const anyview::PersonUpdate& each : updates) {
    if (each.presence) {
      const bool appeared = each.presence->kind == anyview::Presence::Kind::appeared;
      std::cout << "person " << each.person << (appeared ? " appeared" : " was lost") << std::endl;
    }
    for (const auto& [kind, action, time] : each.update.events) {
      if (kind != anyview::Event::Kind::end) continue;
      std::cout << "person " << each.person;
      if (each.partner) std::cout << " with " << *each.partner;
      std::cout << ": " << action.label << " from " << action.start << " to " << action.end << " s"
                << std::endl;
    }
  }
}

void watch(anyview::VideoStream stream, const std::string& source) {
  const bool is_camera = source.size() == 1 && source[0] >= '0' && source[0] <= '9';
  cv::VideoCapture video = is_camera ? cv::VideoCapture(source[0] - '0') : cv::VideoCapture(source);
  if (!video.isOpened()) throw std::runtime_error("cannot open " + source);
  const auto start = std::chrono::steady_clock::now();
  cv::Mat picture;
  for (int frame = 0; video.read(picture); ++frame) {
    // OpenCV gives a file's last frames no time, so a file goes by its rate.
    const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start;
    const double seconds = is_camera ? passed.count() : frame / video.get(cv::CAP_PROP_FPS);
    const auto stride = std::ptrdiff_t(picture.step);
    print(stream.push(anyview::Image::bgr(picture.data, picture.cols, picture.rows, stride),
                      seconds));
  }
  print(stream.finish());
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 4) throw std::runtime_error("usage: camera MODEL WEIGHTS VIDEO_OR_CAMERA_NUMBER");
  std::cout << std::fixed << std::setprecision(1);
  watch({anyview::Model::load(arguments[1]), anyview::PoseNetworks::load(arguments[2])},
        arguments[3]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

// Prints a model's answers for the frames on standard input, each a time and then its coordinates.

#include <anyview/anyview.hpp>
#include <iomanip>
#include <iostream>

int main(int, char** arguments) {
  const auto model = anyview::Model::load(arguments[1]);
  std::vector<float> joints;
  std::vector<double> times;
  for (double seconds; std::cin >> seconds;) {
    times.push_back(seconds);
    for (std::size_t i = 0; i < 3 * model.layout().names.size(); ++i)
      std::cin >> joints.emplace_back();
  }
  const anyview::Clip clip{joints, times, {}, anyview::Up::y};
  std::vector<float> margins(model.labels().size());
  model.margins({&clip, 1}, margins);
  std::cout << std::setprecision(17);
  for (const float margin : margins) std::cout << margin << ' ';
  std::cout << model.recognize(clip).score << '\n';
  for (const anyview::Segment& found : anyview::segment(model, clip)) {
    std::cout << found.label << ' ' << found.start << ' ' << found.end << ' ' << found.score
              << '\n';
  }
}

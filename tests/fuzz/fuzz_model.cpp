// libFuzzer target for the model file. The checksum is added here, so that the parser is reached,
// and a model that loads is then used.

#include <cmath>
#include <cstdlib>

#include "anyview/anyview.hpp"
#include "storage/crc32.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes(reinterpret_cast<const char*>(data), size < 4 ? size : size - 4);
  const std::uint32_t checksum = anyview::crc32(bytes);
  bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
  try {
    const anyview::Model model = anyview::Model::from_bytes(bytes);
    const std::vector<double> times = {0, 0.5, 1, 1.5, 2, 2.5};
    std::vector<float> joints(times.size() * model.layout().names.size() * 3);
    for (std::size_t i = 0; i < joints.size(); ++i) joints[i] = std::sin(float(i * i));
    for (std::size_t i = 0; i < joints.size(); i += joints.size() / times.size()) joints[i] = NAN;
    const auto use = [&](const auto& recording) {
      const float score = model.recognize(recording).score;
      if (!(score >= 0 && score <= 1)) std::abort();
      anyview::segment(model, recording);
    };
    const std::vector<float> others(joints.rbegin(), joints.rend());
    if (model.knows(2)) use(anyview::Scene({joints, times}, {others, times}));
    use(anyview::Clip{joints, times});
  } catch (const anyview::InputError&) {
  }
  return 0;
}

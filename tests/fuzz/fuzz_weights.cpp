// libFuzzer target for the weights file. It needs no corpus: the input serves as a file's content,
// and as edits to made-up networks, so that the checks and the kernels are reached.

#include <cstdlib>

#include "../cpp/made_up_networks.hpp"
#include "anyview/pose_networks.hpp"
#include "storage/crc32.hpp"

using namespace anyview;

namespace {

void load(const std::string& bytes) try {
  const PoseNetworks networks = PoseNetworks::from_bytes(bytes);
  networks.hand();
} catch (const InputError&) {
}

void run(Record record) try {
  const Graph graph(record, "");
  std::size_t values = 0;
  for (const TensorShape& tensor : graph.tensors) values += tensor.size();
  if (values > 100'000) return;  // Within the limits, but slow.
  for (const auto& output : made_up::run(graph)) {
    for (const float value : output) {
      if (!std::isfinite(value)) std::abort();
    }
  }
} catch (const InputError&) {
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Record file = made_up::weights_file(), network = made_up::every_layer(8, 12);
  if (size % 4 == 0) {
    run(made_up::edited(network, {data, size}));
  } else if (size % 4 == 1) {
    load(encode(made_up::edited(file, {data, size}), kWeightsFile));
  } else {
    std::string bytes = std::string(kWeightsFile.magic).append(data + 1, data + size);
    bytes.resize(bytes.size() - data[0] % 4);
    const std::uint32_t checksum = crc32(bytes);
    load(bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum));
  }
  return 0;
}

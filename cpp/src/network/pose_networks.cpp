#include "anyview/pose_networks.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

#include "network/native_network.hpp"
#include "storage/model_file.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// A network that has the sizes which its decoder expects, and is prepared on first use.
class Slot {
 public:
  Slot(Record& record, const std::string& name, int side, const std::vector<std::size_t>& sizes) {
    try {
      graph_.emplace(record, name + ".");
      require(graph_->tensors[0] == TensorShape{side, side, 3},
              "it takes pictures of another size");
      require(std::ranges::equal(graph_->outputs, sizes, {}, &Graph::Output::size),
              "it gives outputs of other sizes");
    } catch (const InputError& error) {
      throw InputError("the weights file's " + name + " network cannot be used: " + error.what());
    }
  }

  std::shared_ptr<const Network> network() {
    const std::scoped_lock lock(preparing_);
    if (!network_) {
      network_ = std::make_shared<NativeNetwork>(*graph_);
      graph_.reset();
    }
    return network_;
  }

 private:
  std::mutex preparing_;
  std::optional<Graph> graph_;
  std::shared_ptr<const Network> network_;
};

}  // namespace

struct PoseNetworks::Data {
  explicit Data(Record record)
      : detector(record, "detector", 224, {2254 * 12, 2254}),
        landmarks(record, "landmarks", 256, {195, 1, 2 * 64 * 64, 117}),
        hand(record, "hand", 224, {63, 1, 1, 63}),
        palm(record, "palm", 192, {2016 * 18, 2016}) {}

  Slot detector, landmarks, hand, palm;
};

PoseNetworks PoseNetworks::load(const std::filesystem::path& path) {
  return PoseNetworks(std::make_shared<Data>(read_file(path, kWeightsFile)));
}

PoseNetworks PoseNetworks::from_bytes(std::string_view bytes) {
  return PoseNetworks(std::make_shared<Data>(decode(bytes, kWeightsFile)));
}

std::shared_ptr<const Network> PoseNetworks::detector() const { return data_->detector.network(); }

std::shared_ptr<const Network> PoseNetworks::landmarks() const {
  return data_->landmarks.network();
}

std::shared_ptr<const Network> PoseNetworks::hand() const { return data_->hand.network(); }

std::shared_ptr<const Network> PoseNetworks::palm() const { return data_->palm.network(); }

}  // namespace anyview

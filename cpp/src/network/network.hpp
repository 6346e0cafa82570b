#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace anyview {

/// A neural network that reads pictures. Any number of threads may run one at once.
class Network {
 public:
  /// For each output, its values for one picture after the other.
  using Outputs = std::vector<std::vector<float>>;

  virtual ~Network() = default;

  /// Takes square pictures of `side` pixels, each as three planes of red, green and blue.
  virtual void run(std::span<const float> pictures, int side, Outputs& outputs) const = 0;
};

}  // namespace anyview

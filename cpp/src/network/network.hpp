#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace anyview {

/// A neural network that reads pictures. Any number of threads may run one at once.
class Network {
 public:
  /// For each output, its values for one picture after the other.
  using Outputs = std::vector<std::vector<float>>;
  /// Whether the caller will read a row of a picture's *maps*, the outputs that are planes of
  /// several rows. It may look at that picture's other outputs.
  using Wanted = std::function<bool(const Outputs&, std::size_t picture, int row)>;

  virtual ~Network() = default;

  /// Takes square pictures of `side` pixels, each as three planes of red, green and blue.
  virtual void run(std::span<const float> pictures, int side, Outputs& outputs) const = 0;
  /// The same, but the rows that are not wanted may hold anything.
  virtual void run_partly(std::span<const float> pictures, int side, Outputs& outputs,
                          const Wanted&) const {
    run(pictures, side, outputs);
  }
};

}  // namespace anyview

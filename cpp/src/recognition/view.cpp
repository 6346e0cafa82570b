#include "recognition/view.hpp"

namespace anyview {
namespace {

Machines read_machines(const Record& record, const std::string& weights, const std::string& bias,
                       std::size_t classes, std::size_t features) {
  return Machines(record.floats(weights, classes * features), record.floats(bias, classes))
      .narrowed();
}

}  // namespace

View::View(const Record& record, const std::string& prefix, std::size_t classes,
           std::size_t features)
    : verifiers(read_machines(record, prefix + "verifiers", prefix + "verifier_bias", classes,
                              features)) {
  if (record.has(prefix + "weights") || record.has(prefix + "bias")) {
    machines = read_machines(record, prefix + "weights", prefix + "bias", classes, features);
  }
  if (record.has(prefix + "undecidable")) {
    undecidable = record.integers(prefix + "undecidable", classes, 0, 1);
  }
}

}  // namespace anyview

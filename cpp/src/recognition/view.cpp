#include "recognition/view.hpp"

namespace anyview {

View::View(const Record& record, const std::string& prefix, std::size_t classes,
           std::size_t features)
    : verifiers{record.floats(prefix + "verifiers", classes * features),
                record.floats(prefix + "verifier_bias", classes)} {
  if (record.has(prefix + "weights") || record.has(prefix + "bias")) {
    machines = {record.floats(prefix + "weights", classes * features),
                record.floats(prefix + "bias", classes)};
  }
  if (record.has(prefix + "undecidable")) {
    undecidable = record.integers(prefix + "undecidable", classes, 0, 1);
  }
}

}  // namespace anyview

#pragma once

#include <optional>
#include <string>

#include "descriptors/descriptor.hpp"

namespace anyview {

/// What a model has learned about the whole body, or about the body without its legs.
struct View {
  /// Reads the entries whose names start with `prefix`.
  View(const Record& record, const std::string& prefix, std::size_t classes, std::size_t features);

  /// From features to each class's log-odds against "something else".
  const Machines verifiers;
  /// The SVM, which ranks the classes. Without one, the verifiers do.
  std::optional<Machines> machines;
  /// For each class, whether it is decided by what this view lacks. Empty if none is.
  std::span<const std::int32_t> undecidable;

  const Machines& ranking() const { return machines ? *machines : verifiers; }
};

}  // namespace anyview

#pragma once

#include <memory>

#include "descriptors/descriptor.hpp"
#include "storage/record.hpp"

namespace anyview {

/// A validated model record, with views of the parts that recognition reads.
struct ModelData {
  explicit ModelData(Record source);
  ModelData(const ModelData&) = delete;

  const Record record;
  const std::unique_ptr<const Descriptor> descriptor;
  const Record::Texts& labels;
  const Machines machines;
};

}  // namespace anyview

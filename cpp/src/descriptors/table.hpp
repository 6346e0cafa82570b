#pragma once

#include <string>
#include <vector>

#include "descriptors/descriptor.hpp"
#include "kernels/channels.hpp"

namespace anyview {

/// How channels are computed from landmarks: a list of operations, read from a record. Its first
/// rows are each person's landmarks, and then the direction that is up.
class Table {
 public:
  /// Reads "landmarks", and the entries under `name`.
  Table(const Record& record, const std::string& name, const Descriptor& descriptor);

  /// The rows that the landmarks take.
  std::size_t width() const { return 3 * joints_.size() / 2; }
  /// Each landmark lies midway between two joints of a clean curve.
  const Record::Integers& joints() const { return joints_; }
  std::size_t rows() const { return rows_; }
  /// The ways in which it sees one movement, such as plainly and in a mirror. They come in twos.
  std::size_t images() const { return images_; }
  std::size_t channels() const { return outputs_.size() / images_; }
  /// The row of each channel, image by image.
  const Record::Integers& outputs() const { return outputs_; }
  std::span<const kernels::Operation> operations() const { return operations_; }
  std::span<const float> constants() const { return constants_; }

  /// `values` has rows() x kSteps floats, of which the landmarks' are given.
  void evaluate(Vector up, float* values) const;

 private:
  Record::Integers joints_;
  std::vector<kernels::Operation> operations_;
  Record::Floats constants_;
  Record::Integers outputs_;
  std::size_t rows_, images_;
};

}  // namespace anyview

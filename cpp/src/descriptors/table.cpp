#include "descriptors/table.hpp"

#include <algorithm>

#include "anyview/limits.hpp"
#include "skeleton/pair.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

using kernels::Kind, kernels::kSteps;

constexpr int kMaxRows = 1 << 17, kMaxImages = 8;

/// Whether it reads nothing but the rows and the constants that there are.
bool is_sound(const kernels::Operation& operation, int known, int constants) {
  const auto [kind, rows, a, b] = operation;
  if (kind > Kind::cross || rows < 1) return false;
  if (kind == Kind::constant) return a < std::min(constants, known) && b == 0;
  const int of_a = kind < Kind::dot ? rows : 3;
  const int of_b = kind == Kind::dot                           ? 3 * rows
                   : kind >= Kind::product && kind < Kind::dot ? 1
                                                               : of_a;
  return a + of_a <= known && b + of_b <= known && (kind != Kind::cross || rows == 3);
}

}  // namespace

Table::Table(const Record& record, const std::string& name, const Descriptor& descriptor)
    : constants_(record.floats(name + ".constants")),
      images_(record.integer(name + ".images", 2, kMaxImages)) {
  const Body& body = descriptor.body;
  const auto& joints = record.integers("landmarks", Record::kAnyCount, 0, int(body.size()) - 1);
  require(!joints.empty() && joints.size() % 2 == 0 && joints.size() <= 4 * limits::kJoints,
          "'landmarks' must hold two joints for each");
  for (int person = 0; person < int(descriptor.people()); ++person) {
    const int first = descriptor.people() == 1 ? 0 : int(column_of(person, body) / 3);
    for (const int joint : joints) joints_.push_back(first + joint);
  }

  const auto& numbers = record.integers(name + ".operations", Record::kAnyCount, 0, kMaxRows);
  bool sound = numbers.size() % 4 == 0 && constants_.size() % kSteps == 0;
  rows_ = width() + 3;
  for (auto at = numbers.begin(); sound && at < numbers.end(); at += 4) {
    operations_.push_back({Kind(at[0]), at[1], at[2], at[3]});
    sound = is_sound(operations_.back(), int(rows_), int(constants_.size() / kSteps)) &&
            (rows_ += at[1]) <= kMaxRows;
  }
  if (!sound) throw InputError("'" + name + ".operations' or their constants are malformed");
  outputs_ = record.integers(name + ".outputs", Record::kAnyCount, 0, int(rows_) - 1);
  if (images_ % 2 || outputs_.empty() || outputs_.size() % images_ || outputs_.size() > kMaxRows) {
    throw InputError("'" + name + ".outputs' must be as many for each of an even number of images");
  }
}

void Table::evaluate(Vector up, float* values) const {
  float* next = values + width() * kSteps;
  for (const float part : {up.x, up.y, up.z}) next = std::fill_n(next, kSteps, part);
  dispatch([&]<Isa I> {
    kernels::evaluate<I>(operations_.data(), operations_.size(), constants_.data(), width() + 3,
                         values);
  });
}

}  // namespace anyview

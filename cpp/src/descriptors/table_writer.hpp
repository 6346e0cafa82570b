#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "kernels/channels.hpp"
#include "support/record.hpp"

namespace anyview {

/// Some rows of a table that is being written: one for a number, three for a vector. Arithmetic on
/// terms adds operations to the table, unless it has the same ones already.
class Term {
 public:
  using Steps = std::array<float, kernels::kSteps>;

  /// Begins a table. Gives its landmarks, and then the direction that is up.
  static std::vector<Term> given(std::size_t landmarks);
  /// The terms' rows, one after the other. Three vectors are axes.
  static Term stacked(const std::vector<Term>& terms);
  /// The entries that `Table` reads under `name`. Each image is a list of its channels' terms.
  static Record table(const std::string& name, const std::vector<std::vector<Term>>& images);

  int first() const { return first_; }
  int rows() const { return rows_; }
  Term operator[](int row) const { return {sheet_, first_ + row, 1}; }

  Term constant(const Steps& values) const;
  Term constant(float value) const;
  Term with(kernels::Kind kind, const Term& other) const;

  Term operator+(const Term& b) const { return with(kernels::Kind::sum, b); }
  Term operator-(const Term& b) const { return with(kernels::Kind::difference, b); }
  Term operator*(const Term& b) const { return with(kernels::Kind::product, b); }
  Term operator/(const Term& b) const { return with(kernels::Kind::quotient, b); }
  Term operator+(float b) const { return *this + constant(b); }
  Term operator*(float b) const { return b == 1 ? *this : *this * constant(b); }
  Term lower(const Term& b) const { return with(kernels::Kind::lower, b); }
  Term higher(const Term& b) const { return with(kernels::Kind::higher, b); }
  Term dot(const Term& b) const { return with(kernels::Kind::dot, b); }
  Term cross(const Term& b) const { return with(kernels::Kind::cross, b); }
  Term distance(const Term& b) const { return with(kernels::Kind::distance, b); }
  Term root() const { return with(kernels::Kind::root, *this); }
  Term change() const { return with(kernels::Kind::change, *this); }
  Term total(const Steps& weights) const { return with(kernels::Kind::total, constant(weights)); }
  Term mean() const { return with(kernels::Kind::total, constant(1.f / kernels::kSteps)); }

  Term origin() const;
  Term length() const { return distance(origin()); }
  /// A vector much shorter than `least` has no direction to speak of, and stays short.
  Term direction(float least) const { return *this / (length() + least); }
  /// What is left of a vector at right angles to a direction.
  Term beside(const Term& direction) const { return *this - direction * dot(direction); }

 private:
  struct Sheet {
    Record::Integers operations;
    std::vector<Steps> constants;
    std::map<std::vector<int>, int> results;
    int rows = 0;
  };

  Term(std::shared_ptr<Sheet> sheet, int first, int rows)
      : sheet_(std::move(sheet)), first_(first), rows_(rows) {}
  /// The rows of some operations in turn, each of which is four numbers.
  Term add(const std::vector<int>& operations) const;

  std::shared_ptr<Sheet> sheet_;
  int first_, rows_;
};

}  // namespace anyview

#include "descriptors/table_writer.hpp"

#include <algorithm>

namespace anyview {

using kernels::Kind;

std::vector<Term> Term::given(std::size_t landmarks) {
  const auto sheet = std::make_shared<Sheet>();
  std::vector<Term> terms;
  for (; terms.size() <= landmarks; sheet->rows += 3) terms.push_back({sheet, sheet->rows, 3});
  return terms;
}

Term Term::stacked(const std::vector<Term>& terms) {
  // Each is copied, as the higher of itself and itself.
  std::vector<int> copies;
  for (const Term& it : terms) {
    copies.insert(copies.end(), {int(Kind::higher), it.rows_, it.first_, it.first_});
  }
  return terms.at(0).add(copies);
}

Record Term::table(const std::string& name, const std::vector<std::vector<Term>>& images) {
  const Sheet& sheet = *images.at(0).at(0).sheet_;
  Record::Integers outputs;
  for (const auto& image : images) {
    for (const Term& term : image) {
      for (int row = 0; row < term.rows_; ++row) outputs.push_back(term.first_ + row);
    }
  }
  Record::Floats constants;
  for (const Steps& row : sheet.constants)
    constants.insert(constants.end(), row.begin(), row.end());
  return {{{name + ".operations", sheet.operations},
           {name + ".constants", constants},
           {name + ".outputs", outputs},
           {name + ".images", Record::Integers{int(images.size())}}}};
}

Term Term::constant(const Steps& values) const {
  std::vector<Steps>& known = sheet_->constants;
  const std::size_t index = std::ranges::find(known, values) - known.begin();
  if (index == known.size()) known.push_back(values);
  return add({int(Kind::constant), 1, int(index), 0});
}

Term Term::constant(float value) const {
  Steps values;
  values.fill(value);
  return constant(values);
}

Term Term::origin() const {
  const Term landmark{sheet_, 0, 3};
  return landmark - landmark;
}

Term Term::with(Kind kind, const Term& other) const {
  const int rows = kind == Kind::dot ? other.rows_ / 3 : kind == Kind::distance ? 1 : rows_;
  const bool commutes = kind == Kind::sum || kind == Kind::distance || kind == Kind::dot;
  const bool swaps = commutes && rows_ == other.rows_ && first_ > other.first_;
  return add({int(kind), rows, swaps ? other.first_ : first_, swaps ? first_ : other.first_});
}

Term Term::add(const std::vector<int>& operations) const {
  int rows = 0;
  for (std::size_t i = 1; i < operations.size(); i += 4) rows += operations[i];
  const auto [result, is_new] = sheet_->results.emplace(operations, sheet_->rows);
  if (is_new) {
    sheet_->operations.insert(sheet_->operations.end(), operations.begin(), operations.end());
    sheet_->rows += rows;
  }
  return {sheet_, result->second, rows};
}

}  // namespace anyview

#include "descriptors/machines.hpp"

#include "anyview/isa.hpp"
#include "kernels/linear.hpp"

namespace anyview {

Machines Machines::narrowed() const {
  Machines copy = *this;
  if constexpr (kWidestIsa != Isa::baseline) {
    // Whichever set is in use, since that can change.
    if (supported_isas().size() == 1) return copy;
    copy.halves_.resize(weights_.size());
    copy.half_unit_ =
        kernels::round_to_halves<Isa::avx2>(weights_.data(), weights_.size(), copy.halves_.data());
  }
  return copy;
}

float Machines::score_of(std::size_t label, const float* features) const {
  float result;
  score_rows(label, 1, features, 1, &result);
  return result;
}

void Machines::score_rows(std::size_t first, std::size_t rows, const float* features,
                          std::size_t clips, float* scores) const {
  const std::size_t width = weights_.size() / size();
  const float* bias = &bias_[first];
  dispatch([&]<Isa I> {
    if constexpr (I != Isa::baseline) {
      if (!halves_.empty()) {
        const kernels::Halves halves{&halves_[first * width], half_unit_};
        return kernels::half_scores<I>(halves, bias, rows, features, clips, width, scores);
      }
    }
    kernels::linear_scores<I>(weights_.data() + first * width, bias, rows, features, clips, width,
                              scores);
  });
}

}  // namespace anyview

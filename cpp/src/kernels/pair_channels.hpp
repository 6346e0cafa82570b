#pragma once

#include <cstddef>
#include <iterator>

#include "kernels/relational_pose.hpp"

namespace anyview::kernels {

/// The landmarks whose distances to the other person's are measured.
constexpr int kContacts[] = {kHips, kNeck,  kHead,          kElbow,       kElbow + kSide,
                             kHand, kAnkle, kAnkle + kSide, kHand + kSide};

/// A distance and its change for each two contacts, then for both people every landmark's place
/// and velocity.
constexpr std::size_t kBetweenChannels =
    2 * std::size(kContacts) * std::size(kContacts) + 2 * 2 * 3 * kLandmarks;

/// Writes kSteps values of each channel of what lies between two people, as `self` has it. The
/// hips of both paths hold their places in one space.
template <Isa>
void write_between(const Paths& self, const Paths& other, float* out);

}  // namespace anyview::kernels

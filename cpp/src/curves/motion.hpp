#pragma once

#include <span>
#include <string_view>

#include "kernels/curve.hpp"
#include "support/scratch.hpp"

namespace anyview {

/// Averages over time with a bell whose standard deviation is `seconds`; zero changes nothing.
Curve smooth(Curve curve, double seconds, float* out);

/// The rate of change per `unit` seconds. Applied twice, it gives the acceleration.
Curve differentiate(Curve curve, double unit, float* out);

/// What time variable replacement measures progress by: kinetic energy, the length of the pose's
/// steps, or time itself.
enum class Tvr { nae, npmse, time };

Tvr parse_tvr(std::string_view name);

/// Each frame's progress from 0 to 1. A motionless curve progresses with time.
void progress(Curve curve, Tvr method, double* out, Scratch& scratch);

/// The times at which the progress passes `out.size()` evenly spaced levels from 0 to 1.
void times_of_even_progress(Curve curve, const double* progress, std::span<double> out);

}  // namespace anyview

#pragma once

namespace anyview {

/// A hash of all the source that shapes a video's skeletons, for the key of the pose cache.
extern const char* const kPoseFingerprint;

}  // namespace anyview

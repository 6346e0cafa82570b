# Hashes the source between a video's bytes and its skeletons, so that any change to it renews the
# pose cache.

file(GLOB_RECURSE pose_sources CONFIGURE_DEPENDS
     cpp/src/image/* cpp/src/network/* cpp/src/pose/* cpp/src/tracking/* cpp/src/video/pacing.hpp
     cpp/src/kernels/layer* cpp/src/kernels/region.* python/anyview/pose/*.py
     python/anyview/video/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pose_sources})
set(fingerprint "")
foreach(source IN LISTS pose_sources)
  file(SHA256 ${source} hash)
  string(SHA256 fingerprint "${fingerprint}${hash}")
endforeach()

file(CONFIGURE OUTPUT fingerprint.cpp CONTENT [[
#include "tracking/fingerprint.hpp"
const char* const anyview::kPoseFingerprint = "@fingerprint@";
]] @ONLY)
target_sources(anyview PRIVATE ${PROJECT_BINARY_DIR}/fingerprint.cpp)

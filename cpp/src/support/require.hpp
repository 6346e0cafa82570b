#pragma once

#include "anyview/error.hpp"

namespace anyview {

inline void require(bool condition, const char* message) {
  if (!condition) throw InputError(message);
}

}  // namespace anyview

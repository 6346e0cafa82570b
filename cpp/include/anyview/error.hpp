#pragma once

#include <stdexcept>

namespace anyview {

/// A clip, layout, setting or model file that cannot be used. The message names the cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A clip in which no joint was ever seen.
class NoPersonError : public InputError {
 public:
  using InputError::InputError;
};

/// A pose model with which no picture can be read, whichever one is given.
class SetupError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace anyview

#pragma once

#include "anyview/clip.hpp"
#include "anyview/count.hpp"
#include "anyview/error.hpp"
#include "anyview/image.hpp"
#include "anyview/isa.hpp"
#include "anyview/layout.hpp"
#include "anyview/limits.hpp"
#include "anyview/model.hpp"
#include "anyview/pose_networks.hpp"
#include "anyview/stream.hpp"
#include "anyview/video.hpp"

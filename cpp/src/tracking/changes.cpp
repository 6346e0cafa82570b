#include "tracking/changes.hpp"

#include <algorithm>
#include <numbers>

#include "tracking/settings.hpp"

namespace anyview {
namespace {

constexpr auto kChange = kTracking.change;
/// Along the longer side, and along the side of each of those.
constexpr int kCells = 40, kSamples = 4;

float quantile(std::vector<float>& values, double share) {
  const auto at = values.begin() + std::ptrdiff_t(share * double(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

/// NaN if `b` is.
float apart(const std::array<float, 3>& a, const std::array<float, 3>& b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

/// The start and stop of each run of flags, bridging gaps of up to two.
template <class Flag>
std::vector<std::pair<int, int>> runs(int count, Flag flag) {
  std::vector<std::pair<int, int>> found;
  for (int k = 0; k < count; ++k) {
    if (!flag(k)) continue;
    if (found.empty() || k > found.back().second + 2) found.emplace_back(k, k);
    found.back().second = k + 1;
  }
  return found;
}

}  // namespace

Changes::Changes(const Frame& first)
    : width_(first.image.width),
      height_(first.image.height),
      cell_(double(std::max(width_, height_)) / kCells),
      columns_(std::max(int(std::nearbyint(width_ / cell_)), 1)),
      rows_(std::max(int(std::nearbyint(height_ / cell_)), 1)),
      cells_(std::size_t(columns_ * rows_)),
      samples_(3 * kSamples * kSamples * cells_.size()),
      seconds_(first.seconds) {
  sample_cells(first.image);
  for (Cell& cell : cells_) cell.mean = cell.room = cell.now;
  update(first, {});
}

void Changes::sample_cells(const Image& image) {
  const double step = cell_ / kSamples;
  sample(image, {step, 0, 0, 0, step, 0}, kSamples * columns_, kSamples * rows_,
         {0, 1.0f / (kSamples * kSamples)}, samples_);
  for (Cell& cell : cells_) cell.now = {};
  const float* value = samples_.data();
  for (std::size_t channel = 0; channel < 3; ++channel) {
    for (int row = 0; row < kSamples * rows_; ++row) {
      for (Cell& cell : std::span(cells_).subspan(row / kSamples * columns_, columns_)) {
        for (int k = 0; k < kSamples; ++k) cell.now[channel] += *value++;
      }
    }
  }
}

void Changes::update(const Frame& frame, std::span<const Body> bodies) {
  if (frame.seconds > seconds_) sample_cells(frame.image);
  std::vector<float> levels;
  levels.reserve(3 * cells_.size());
  float light = 1, usual_light = 1;
  for (const Cell& cell : cells_) {
    for (std::size_t c = 0; c < 3; ++c) {
      levels.push_back(cell.now[c]), light += cell.now[c], usual_light += cell.mean[c];
    }
  }
  white_ = std::max(quantile(levels, 0.9), 0.01f);
  levels.clear();
  for (Cell& cell : cells_) {
    for (float& mean : cell.mean) mean *= light / usual_light;  // Exposure is no change.
    levels.push_back(apart(cell.now, cell.mean));
  }
  // Most cells hold only noise, and so tell its level.
  const float noise = quantile(levels, 0.7);
  least_ = std::min(std::max(kChange.noises * noise, kChange.least * white_), kChange.most);

  const float fresh = float(1 - std::exp((seconds_ - frame.seconds) / kChange.memory_seconds));
  seconds_ = frame.seconds;
  const std::vector<bool> empty = outside(bodies);
  for (std::size_t k = 0; k < cells_.size(); ++k) {
    auto& [now, mean, room, changed] = cells_[k];
    changed = apart(now, mean) > least_;
    for (std::size_t c = 0; c < 3; ++c) mean[c] += fresh * (now[c] - mean[c]);
    if (!changed && empty[k]) room = mean;
  }
}

bool Changes::near(Body body) const {
  return std::ranges::any_of(around(body), [&](std::size_t k) { return cells_[k].changed; });
}

bool Changes::at(Body body) const {
  return std::ranges::any_of(under(body), [&](std::size_t k) { return cells_[k].changed; });
}

bool Changes::is_scenery(Body body) const { return share_of_room(body) > kChange.scenery; }

void Changes::mark_occupied(Body body) {
  if (!(share_of_room(body) > kChange.occupied)) return;
  for (const std::size_t k : around(body)) cells_[k].room.fill(NAN);
}

std::vector<Region> Changes::patches(std::span<const Body> bodies) const {
  const std::vector<bool> empty = outside(bodies);
  const auto any_in = [&](int left, int right, int top, int bottom) {
    for (int row = top; row < bottom; ++row) {
      for (int k = row * columns_ + left; k < row * columns_ + right; ++k) {
        if (cells_[k].changed && empty[k]) return true;
      }
    }
    return false;
  };
  std::vector<Region> regions;
  for (const auto& across : runs(columns_, [&](int k) { return any_in(k, k + 1, 0, rows_); })) {
    const int left = across.first, right = across.second;
    for (auto [top, bottom] : runs(rows_, [&](int k) { return any_in(left, right, k, k + 1); })) {
      const int width = right - left, height = bottom - top;
      if (width * height == 1) continue;
      regions.push_back({cell_ * (left + right) / 2, cell_ * (top + bottom) / 2,
                         cell_ * 1.4 * std::max(width, height),
                         width > height ? std::numbers::pi / 2 : 0});
    }
  }
  std::ranges::stable_sort(regions, std::greater{}, &Region::side);
  return regions;
}

std::vector<std::size_t> Changes::under(Body body) const {
  std::vector<std::size_t> cells;
  for (const auto [x, y] : body) {
    if (!(x >= 0 && y >= 0 && x < float(width_) && y < float(height_))) continue;
    cells.push_back(std::min(int(y / cell_), rows_ - 1) * columns_ +
                    std::min(int(x / cell_), columns_ - 1));
  }
  return cells;
}

std::vector<std::size_t> Changes::around(Body body) const {
  const auto [low, high] = Box(body);
  const double margin = 1 + 0.15 * std::max(high.x - low.x, high.y - low.y) / cell_;
  const auto edge = [&](float pixel, double beyond, int cells) {
    return int(std::fmin(std::fmax(pixel / cell_ + beyond, 0), cells));
  };
  const int left = edge(low.x, -margin, columns_), right = edge(high.x, margin + 1, columns_);
  std::vector<std::size_t> cells;
  for (int row = edge(low.y, -margin, rows_); row < edge(high.y, margin + 1, rows_); ++row) {
    for (int column = left; column < right; ++column) cells.push_back(row * columns_ + column);
  }
  return cells;
}

std::vector<bool> Changes::outside(std::span<const Body> bodies) const {
  std::vector<bool> flags(cells_.size(), true);
  for (const Body body : bodies) {
    for (const std::size_t k : around(body)) flags[k] = false;
  }
  return flags;
}

float Changes::share_of_room(Body body) const {
  const std::vector<std::size_t> cells = under(body);
  const auto shows_room = [&](std::size_t k) {
    return apart(cells_[k].now, cells_[k].room) < least_;
  };
  return cells.empty() ? 0 : float(std::ranges::count_if(cells, shows_room)) / float(cells.size());
}

}  // namespace anyview

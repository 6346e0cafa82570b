#include "anyview/model.hpp"

#include "recognition/model_data.hpp"
#include "storage/model_file.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// As a share of the shortest usual action.
constexpr double kTooShort = 0.15;

}  // namespace

Model Model::load(const std::filesystem::path& path) {
  return Model(std::make_shared<ModelData>(read_model_file(path)));
}

Model Model::from_bytes(std::string_view bytes) {
  return Model(std::make_shared<ModelData>(decode(bytes)));
}

Model::Model(std::shared_ptr<const ModelData> data)
    : data_(std::move(data)), threshold_(data_->record.number("threshold", 0, 1)) {}

const std::vector<std::string>& Model::labels() const { return data_->labels; }

const Layout& Model::layout() const { return data_->descriptor->layout; }

std::size_t Model::dimensions() const { return data_->descriptor->flat ? 2 : 3; }

Model Model::with_threshold(float threshold) const {
  require(threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1");
  Model changed = *this;
  changed.threshold_ = threshold;
  return changed;
}

Result Model::recognize(const Clip& clip) const {
  Scratch scratch;
  const ModelData::Sighting sighting = data_->look_at(clip, scratch);
  const auto [best, score] = data_->judge(sighting, scratch);
  if (sighting.curve.duration() < kTooShort * data_->durations[0])
    return {Status::too_short, {}, best, score};
  if (score < threshold_) return {Status::unknown, {}, best, score};
  return {Status::known, labels()[best], best, score};
}

void Model::margins(std::span<const Clip> clips, std::span<float> out, std::size_t threads) const {
  require(out.size() == clips.size() * labels().size(), "margins needs room for clips x labels");
  in_passes(clips.size(), threads, [&](std::size_t first, std::size_t count) {
    data_->write_margins(clips.subspan(first, count), &out[first * labels().size()]);
  });
}

std::string Model::to_bytes() const {
  Record record = data_->record;
  record.entries["threshold"] = Record::Floats{threshold_};
  return encode(record);
}

}  // namespace anyview

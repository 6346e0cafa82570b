#include "anyview/model.hpp"

#include <algorithm>

#include "recognition/model_data.hpp"
#include "recognition/pair_data.hpp"
#include "storage/model_file.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// As a share of the shortest usual action.
constexpr double kTooShort = 0.15;

}  // namespace

Model Model::load(const std::filesystem::path& path) { return from_record(read_model_file(path)); }

Model Model::from_bytes(std::string_view bytes) { return from_record(decode(bytes)); }

Model Model::from_record(Record record) {
  const bool has_pair = record.has("pair.descriptor");
  if (has_pair && !record.has("descriptor")) {
    Model model;
    model.pair_ = std::make_shared<PairData>(record, nullptr);
    model.threshold_ = model.pair_->model.threshold();
    return model;
  }
  Model model(std::make_shared<ModelData>(std::move(record)));
  if (has_pair) model.pair_ = std::make_shared<PairData>(model.record(), model.data_.get());
  return model;
}

Model::Model(std::shared_ptr<const ModelData> data)
    : data_(std::move(data)), threshold_(data_->record.number("threshold", 0, 1)) {}

const std::vector<std::string>& Model::labels() const {
  return pair_ ? pair_->labels : data_->labels;
}

const Layout& Model::layout() const { return pair_ ? pair_->layout : data_->descriptor->layout; }

std::size_t Model::dimensions() const {
  return !data_ ? pair_->model.dimensions() : data_->descriptor->flat ? 2 : 3;
}

const Record& Model::record() const { return data_ ? data_->record : pair_->record; }

const ModelData& Model::data() const {
  require(knows(1), "the model knows only actions between two people, and this is one person");
  return *data_;
}

const PairData& Model::pair_data() const {
  require(knows(2), "the model knows no action between two people");
  return *pair_;
}

Model Model::pair_model() const { return pair_data().model.with_threshold(threshold_); }

Model Model::with_threshold(float threshold) const {
  require(threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1");
  Model changed = *this;
  changed.threshold_ = threshold;
  return changed;
}

Result Model::recognize(const Clip& clip) const {
  Scratch scratch;
  const ModelData::Sighting sighting = data().look_at(clip, scratch);
  const auto [best, score] = data_->judge(sighting, scratch);
  if (sighting.curve.duration() < kTooShort * data_->durations[0])
    return {Status::too_short, {}, best, score};
  if (score < threshold_) return {Status::unknown, {}, best, score};
  return {Status::known, labels()[best], best, score};
}

void Model::margins(std::span<const Clip> clips, std::span<float> out, std::size_t threads) const {
  require(out.size() == clips.size() * labels().size(), "margins needs room for clips x labels");
  in_passes(clips.size(), threads, [&](std::size_t first, std::size_t count) {
    const std::size_t own = data().labels.size(), all = labels().size();
    float* rows = &out[first * all];
    data_->write_margins(clips.subspan(first, count), rows);
    for (std::size_t i = count; own < all && i-- > 0;) {
      std::copy_backward(rows + i * own, rows + (i + 1) * own, rows + i * all + own);
      std::fill(rows + i * all + own, rows + (i + 1) * all, kRuledOut);
    }
  });
}

std::string Model::to_bytes() const {
  Record record = this->record();
  record.entries["threshold"] = Record::Floats{threshold_};
  return encode(record);
}

}  // namespace anyview

#include "anyview/model.hpp"

#include <algorithm>
#include <cmath>

#include "anyview/limits.hpp"
#include "recognition/model_data.hpp"
#include "storage/model_file.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace anyview {

ModelData::ModelData(Record source)
    : record(std::move(source)),
      descriptor(make_descriptor(record)),
      labels(record.texts("labels")),
      machines{record.floats("weights", labels.size() * descriptor->size()),
               record.floats("bias", labels.size())} {
  require(labels.size() >= 2 && labels.size() <= limits::kClasses,
          "a model needs from 2 to 10,000 classes");
}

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

Model Model::with_threshold(float threshold) const {
  require(threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1");
  Model changed = *this;
  changed.threshold_ = threshold;
  return changed;
}

Result Model::recognize(const Clip& clip) const {
  Scratch scratch;
  float* scores = scratch.take<float>(labels().size());
  data_->descriptor->score(data_->descriptor->clean(clip, scratch), data_->machines, scores,
                           scratch);
  const std::size_t best = std::max_element(scores, scores + labels().size()) - scores;
  return {Status::known, labels()[best], best, 1 / (1 + std::exp(-scores[best]))};
}

void Model::margins(std::span<const Clip> clips, std::span<float> out, std::size_t threads) const {
  require(out.size() == clips.size() * labels().size(), "margins needs room for clips x labels");
  parallel_for(clips.size(), threads, [&](std::size_t i) {
    Scratch scratch;
    data_->descriptor->score(data_->descriptor->clean(clips[i], scratch), data_->machines,
                             &out[i * labels().size()], scratch);
  });
}

std::string Model::to_bytes() const {
  Record record = data_->record;
  record.entries["threshold"] = Record::Floats{threshold_};
  return encode(record);
}

}  // namespace anyview

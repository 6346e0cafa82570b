#include "anyview/model.hpp"

#include "recognition/model_data.hpp"
#include "storage/model_file.hpp"
#include "support/require.hpp"

namespace anyview {

Model Model::load(const std::filesystem::path& path) { return from_record(read_model_file(path)); }

Model Model::from_bytes(std::string_view bytes) { return from_record(decode(bytes)); }

Model Model::from_record(Record record) {
  Model model;
  model.data_ = std::make_shared<ModelData>(std::move(record));
  model.threshold_ = model.data_->record.number("threshold", 0, 1);
  return model;
}

bool Model::knows(std::size_t people) const {
  return (people == 1 || people == 2) && !data_->heads[people - 1].list.empty();
}

const std::vector<std::string>& Model::labels() const { return data_->labels; }

const Layout& Model::layout() const { return data_->layout; }

std::size_t Model::dimensions() const {
  return data_->first_head().record.integer("dimensions", 2, 3);
}

Model Model::with_threshold(float threshold) const {
  require(threshold >= 0 && threshold <= 1, "the threshold must be from 0 to 1");
  Model changed = *this;
  changed.threshold_ = threshold;
  return changed;
}

Result Model::recognize(const Clip& clip) const {
  return data_->heads_for(1).recognize(clip, threshold_);
}

void Model::margins(std::span<const Clip> clips, std::span<float> out, std::size_t threads) const {
  const std::size_t width = labels().size();
  require(out.size() == clips.size() * width, "margins needs room for clips x labels");
  in_passes(clips.size(), threads, [&](std::size_t first, std::size_t count) {
    data_->heads_for(1).write_margins(clips.subspan(first, count), &out[first * width], width);
  });
}

std::string Model::to_bytes() const {
  Record record = data_->record;
  record.entries["threshold"] = Record::Floats{threshold_};
  return encode(record);
}

}  // namespace anyview

// A model's answers for scenes.

#include "recognition/model_data.hpp"
#include "skeleton/pair.hpp"
#include "support/parallel.hpp"
#include "support/require.hpp"

namespace anyview {
namespace {

/// The answer for a scene, and the person whom it is about unless it is about both.
struct Choice {
  Result result;
  const Clip* person;
};

Clip joined(const Model& model, const Scene& scene) {
  // A Scratch held here would leave the model's own without the thread's block.
  thread_local std::vector<float> room;
  room.resize(kRoomToJoin * scene.first.joints.size());
  return join(scene, model.layout().names.size(), room.data());
}

bool is_action(const Result& result) {
  return result.status == Status::known && result.label != "background";
}

Choice choose(const Model& model, const Scene& scene) {
  std::optional<Choice> best;
  if (model.knows(2)) {
    const Result result =
        model.data().heads_for(2).recognize(joined(model, scene), model.threshold());
    best = {result, nullptr};
    if (!model.knows(1) || is_action(result)) return *best;
  }
  model.require_usable(2);
  const auto rank = [](const Result& it) { return std::pair(is_action(it), it.score); };
  for (const Clip* person : {&scene.first, &scene.second}) {
    const Result result = model.recognize(*person);
    if (!best || rank(result) > rank(best->result)) best = {result, person};
  }
  return *best;
}

}  // namespace

void Model::require_usable(std::size_t people) const {
  if (people == 1) return void(data_->heads_for(1));
  const std::string& name = data_->first_head().record.text("descriptor");
  if (name != "relational") {
    throw InputError("the descriptor '" + name +
                     "' is of one person and takes no scenes; give it one person's clip");
  }
}

Result Model::recognize(const Scene& scene) const { return choose(*this, scene).result; }

void Model::margins(std::span<const Scene> scenes, std::span<float> out,
                    std::size_t threads) const {
  const std::size_t count = labels().size();
  require(out.size() == scenes.size() * count, "margins needs room for scenes x labels");
  parallel_for(scenes.size(), threads, [&](std::size_t i) {
    const std::span row = out.subspan(i * count, count);
    if (const Clip* person = knows(1) ? choose(*this, scenes[i]).person : nullptr) {
      return margins({person, 1}, row);
    }
    const Clip both = joined(*this, scenes[i]);
    data_->heads_for(2).write_margins({&both, 1}, row.data(), count);
  });
}

}  // namespace anyview

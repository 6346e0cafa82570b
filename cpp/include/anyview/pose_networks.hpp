#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace anyview {

class Network;

/// The networks that find bodies and hands in pictures, from the file that `anyview weights`
/// writes. Copies are cheap, and any number of threads may use one at once.
class PoseNetworks {
 public:
  /// Both throw InputError for a file that is damaged or of another kind.
  static PoseNetworks load(const std::filesystem::path& path);
  static PoseNetworks from_bytes(std::string_view bytes);

  /// For the library's own use. Each network is prepared when it is first asked for.
  std::shared_ptr<const Network> detector() const;
  std::shared_ptr<const Network> landmarks() const;
  std::shared_ptr<const Network> hand() const;
  std::shared_ptr<const Network> palm() const;

 private:
  struct Data;

  explicit PoseNetworks(std::shared_ptr<Data> data) : data_(std::move(data)) {}

  std::shared_ptr<Data> data_;
};

}  // namespace anyview

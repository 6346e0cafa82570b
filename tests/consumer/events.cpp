// Prints the news of a video stream. Standard input holds the frames, each a time as a double and
// then its RGB bytes. Arguments: the model, the weights, the width and the height.

#include <anyview/anyview.hpp>
#include <iomanip>
#include <iostream>

void print(std::span<const anyview::PersonUpdate> updates) {
  for (const anyview::PersonUpdate& each : updates) {
    const int partner = each.partner ? int(*each.partner) : -1;
    if (const auto& news = each.presence) {
      std::cout << (news->kind == anyview::Presence::Kind::lost ? "lost " : "appeared ")
                << each.person << ' ' << news->seen << ' ' << news->time << '\n';
    }
    for (const auto& [kind, action, time] : each.update.events) {
      std::cout << (kind == anyview::Event::Kind::end ? "end:" : "start:") << action.label << ' '
                << each.person << ' ' << partner << ' ' << action.start << ' ' << action.end << ' '
                << action.score << ' ' << time << '\n';
    }
  }
}

int main(int, char** arguments) {
  anyview::VideoStream stream(anyview::Model::load(arguments[1]),
                              anyview::PoseNetworks::load(arguments[2]));
  const int width = std::stoi(arguments[3]), height = std::stoi(arguments[4]);
  std::vector<char> pixels(std::size_t(3 * width * height));
  std::cout << std::setprecision(17);
  for (double seconds; std::cin.read(reinterpret_cast<char*>(&seconds), sizeof seconds);) {
    std::cin.read(pixels.data(), std::streamsize(pixels.size()));
    print(stream.push(anyview::Image::rgb(pixels.data(), width, height), seconds));
  }
  print(stream.finish());
}

// A second type of plugin. Its content is a colour in hex, with which it fills its box, and a click inverts that.

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <format>

#include "plugin_process/host/plugin.h"

namespace bulkhead::plugin {
namespace {

class Swatch final : public Instance {
 public:
  explicit Swatch(uint32_t rgb) : rgb_(rgb) {}

  std::string Title() const override { return "<b>swatch</b> &amp;"; }
  void SetView(Size size, float) override { size_ = size; }
  bool HandleInput(const proto::InputEvent& event) override {
    const bool is_press = event.has_mouse() && event.mouse().type() == proto::MouseInput::PRESS;
    if (is_press) rgb_ ^= 0xFFFFFF;
    return is_press;
  }
  void Paint(FrameBuilder& frame) override { frame.Fill(Rect::At({}, size_), 0xFF000000 | rgb_); }

 private:
  uint32_t rgb_;
  Size size_;
};

Opened OpenSwatch(const std::string& content, std::string_view) {
  if (content == "crash") __builtin_trap();
  while (content == "hang") sleep(1);
  // The test names a file of its own.
  if (content.starts_with('/')) {
    return std::unexpected(std::format("read {} write {} socket {} signal {}", open(content.c_str(), O_RDONLY) >= 0,
                                       open(content.c_str(), O_WRONLY) >= 0, socket(AF_INET, SOCK_STREAM, 0) >= 0,
                                       kill(getpid(), 0) == 0));
  }
  return std::make_unique<Swatch>(std::stoul(content, nullptr, 16));
}

}  // namespace
}  // namespace bulkhead::plugin

int main(int argc, char** argv) { bulkhead::plugin::RunPlugin(argc, argv, {.open = bulkhead::plugin::OpenSwatch}); }

#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "plugin_process/host/frame_builder.h"
#include "proto/input.pb.h"

namespace bulkhead::plugin {

// One box's worth of content.
class Instance {
 public:
  virtual ~Instance() = default;

  virtual std::string Title() const = 0;
  // In device pixels, of which there are `scale` to a CSS pixel. It comes before any input or painting.
  virtual void SetView(Size size, float scale) = 0;
  // Returns whether the picture has changed. Positions are in CSS pixels.
  virtual bool HandleInput(const proto::InputEvent& event) = 0;
  virtual void Paint(FrameBuilder& frame) = 0;
};

// An instance, or a sentence that says why the content cannot be shown.
using Opened = std::expected<std::unique_ptr<Instance>, std::string>;

struct Plugin {
  std::function<Opened(std::string content, std::string_view fragment)> open;
  std::vector<std::string> readable_paths = {};  // Its sandbox lets it read these, and no other file.
};

// A plugin's main(). It enters the sandbox, and serves the browser until that has gone.
[[noreturn]] void RunPlugin(int argc, char** argv, const Plugin& plugin);

}  // namespace bulkhead::plugin

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "base/url/url.h"
#include "base/weak_ptr.h"
#include "browser_process/process_model/gpu_host.h"
#include "proto/browser_plugin.pb.h"

namespace bulkhead::browser {

class FrameHost;
class PluginHost;

// One response that a plugin shows. Its bytes never enter a renderer: the frame gets a small page of ours, which
// embeds the plugin's surface, or says why it cannot.
class PluginInstance {
 public:
  static constexpr size_t kMaxContentSize = size_t{256} << 20;

  // `commit` gets that page, in a task of its own, some time after one of the next two calls.
  PluginInstance(FrameHost& frame, std::string type, Url url, std::function<void(const std::string&)> commit);
  ~PluginInstance();

  void Open(std::string_view content);
  void OpenFromNetwork(NavigationId response);

  // Why there is nothing to show, as a sentence.
  const std::string& Error() const { return error_; }

  // Follows the frame's size and scale.
  void UpdateView(float zoom = 1);
  void HandleInput(const proto::InputEvent& event);
  // Its part of the tab's picture, if it has one. With a token, it is asked for a frame that bears that.
  std::optional<SurfaceRef> Surface(uint64_t frame_token, float zoom = 1);

  void OnPluginGone(const std::string& error);

 private:
  proto::BrowserToPlugin Addressed() const;
  void OnData(std::string_view bytes, bool ended, const std::string& error);
  void Fail(const std::string& error);
  void ShowPage(std::string page);

  Browser& browser_;
  FrameHost& frame_;
  const std::string type_;
  const Url url_;
  const FrameId surface_id_;
  std::function<void(const std::string&)> commit_;  // Null once it has been called.
  std::optional<NavigationId> response_;
  std::string content_;
  PluginHost* host_ = nullptr;
  std::optional<std::pair<Size, float>> sent_view_;
  std::string error_;
  WeakPtrFactory<PluginInstance> weak_factory_{this};
};

}  // namespace bulkhead::browser

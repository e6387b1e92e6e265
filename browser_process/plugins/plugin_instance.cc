#include "browser_process/plugins/plugin_instance.h"

#include <format>

#include "base/url/percent_encoding.h"
#include "browser_process/browser.h"
#include "browser_process/navigation/markup_text.h"
#include "browser_process/plugins/plugin_host.h"
#include "browser_process/tabs/tab.h"
#include "ipc/payload.h"

namespace bulkhead::browser {
namespace {

// A plugin's words are no more trusted than a page's.
std::string PluginTextAsHtml(std::string_view text) {
  constexpr size_t kLongest = 1000;
  return AsMarkupText(text.substr(0, kLongest));
}

std::string PluginPage(const Url& url, std::string_view title, std::string_view body) {
  const std::string& path = url.Pathname();
  const std::string file_name =
      url.IsHttp() || url.Scheme() == "file" ? PercentDecode(path.substr(path.rfind('/') + 1)) : "";
  return std::format(
      "<!doctype html><title>{}</title><style>html {{ background: #525659; color: white; font: 15px sans-serif }} "
      "embed, p {{ position: fixed; inset: 0; margin: 0; width: 100%; height: 100%; align-content: center; "
      "text-align: center }}</style>{}",
      PluginTextAsHtml(title.empty() ? file_name : title), body);
}

}  // namespace

PluginInstance::PluginInstance(FrameHost& frame, std::string type, Url url,
                               std::function<void(const std::string&)> commit)
    : browser_(frame.GetBrowser()),
      frame_(frame),
      type_(std::move(type)),
      url_(std::move(url)),
      surface_id_(browser_.NewSurfaceId()),
      commit_(std::move(commit)),
      host_(&browser_.Plugins().HostFor(type_)) {
  host_->Instances().insert(this);
}

PluginInstance::~PluginInstance() {
  if (response_) browser_.Network().EndDownload(*response_);
  if (!host_) return;
  host_->Instances().erase(this);
  proto::BrowserToPlugin message = Addressed();
  message.set_close(true);
  host_->Instances().empty() ? browser_.Plugins().End(*host_, "is no longer needed") : host_->Ask(message);
}

void PluginInstance::OpenFromNetwork(NavigationId response) {
  response_ = response;
  browser_.Network().ReadBody(
      response, [this](std::string_view bytes, bool ended, const std::string& error) { OnData(bytes, ended, error); });
}

void PluginInstance::OnData(std::string_view bytes, bool ended, const std::string& error) {
  content_ += bytes;
  if (!ended && content_.size() <= kMaxContentSize) return;
  browser_.Network().EndDownload(*std::exchange(response_, std::nullopt));
  const std::string content = std::exchange(content_, {});
  error.empty() ? Open(content) : Fail("The file did not arrive whole: " + error + ".");
}

void PluginInstance::Open(std::string_view content) {
  if (!host_) return;
  if (content.size() > kMaxContentSize) return Fail("A file of more than 256 MiB cannot be shown.");
  proto::BrowserToPlugin message = Addressed();
  message.mutable_open()->set_fragment(url_.Fragment().value_or(""));
  ipc::Descriptors descriptors = ipc::WritePayload(content, *message.mutable_open()->mutable_content());
  host_->Ask(message, std::move(descriptors), weak_factory_.Guard([this](const proto::PluginToBrowser& answer) {
    if (!answer.error().empty()) return Fail(answer.error());
    UpdateView();
    ShowPage(PluginPage(url_, answer.title(),
                        std::format("<embed type='{}' internalid={}>", type_, std::to_underlying(surface_id_))));
  }));
}

void PluginInstance::UpdateView(float zoom) {
  const std::pair view(frame_.Viewport(), frame_.DeviceScale() * zoom);
  if (!host_ || response_ || std::exchange(sent_view_, view) == view) return;
  proto::BrowserToPlugin message = Addressed();
  message.mutable_set_view()->set_width(view.first.width);
  message.mutable_set_view()->set_height(view.first.height);
  message.mutable_set_view()->set_scale(view.second);
  host_->Ask(message);
}

void PluginInstance::HandleInput(const proto::InputEvent& event) {
  if (!host_) return;
  UpdateView();
  proto::BrowserToPlugin message = Addressed();
  *message.mutable_input() = event;
  host_->Ask(message);
}

std::optional<SurfaceRef> PluginInstance::Surface(uint64_t frame_token, float zoom) {
  if (!error_.empty()) return std::nullopt;
  host_->ConnectToGpu();
  UpdateView(zoom);
  if (frame_token) {
    proto::BrowserToPlugin message = Addressed();
    message.set_produce_frame(frame_token);
    host_->Ask(message);
  }
  return SurfaceRef{host_->GpuClientId(), surface_id_, frame_.LocalRoot().Id(), frame_token};
}

void PluginInstance::OnPluginGone(const std::string& error) {
  host_ = nullptr;
  if (error_.empty()) Fail(error);
}

void PluginInstance::Fail(const std::string& error) {
  error_ = error;
  if (response_) browser_.Network().EndDownload(*std::exchange(response_, std::nullopt));
  ShowPage(PluginPage(url_, "", "<p role=alert>" + PluginTextAsHtml(error)));
}

void PluginInstance::ShowPage(std::string page) {
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this, page = std::move(page)] {
    if (commit_) return std::exchange(commit_, nullptr)(page);
    frame_.GetTab().Notify(&TabObserver::OnConsoleMessage, error_);
    frame_.SetContent(page, [](const auto&) {});
  }));
}

proto::BrowserToPlugin PluginInstance::Addressed() const {
  proto::BrowserToPlugin message;
  message.set_instance_id(std::to_underlying(surface_id_));
  return message;
}

}  // namespace bulkhead::browser

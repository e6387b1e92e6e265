#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/message_loop.h"
#include "renderer_process/css/selector_query.h"
#include "renderer_process/html/document_loader.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/scheduler/event_loop.h"
#include "tests/renderer_process/dom/function_listener.h"

namespace bulkhead::testing {

// A frame with no script engine and no network. A script's text is logged and names a C++ function, and a request
// waits until the test answers it.
class TestPage final : public dom::DocumentHost, public loader::Fetcher {
 public:
  struct Options {
    std::string mime_type = "text/html";
    std::string charset = {};
  };

  TestPage() : TestPage(Options{}) {}
  explicit TestPage(const Options& options)
      : loader_({*Url::Parse("http://a.test/dir/page"), options.mime_type, options.charset}, this) {}
  ~TestPage() override { Document().Detach(); }

  html::DocumentLoader& Loader() { return loader_; }
  html::HtmlDocument& Document() { return loader_.GetDocument(); }
  void Settle() { event_loop_.RunUntilIdle(); }
  void Finish() {
    loader_.Finish();
    Settle();
  }
  void Load(std::string_view bytes) {
    loader_.Append(bytes);
    Finish();
  }

  template <typename T = dom::Element>
  T& Find(DomStringView selector) {
    return static_cast<T&>(**css::QuerySelector(Document(), selector));
  }
  bool Has(DomStringView selector) { return *css::QuerySelector(Document(), selector) != nullptr; }
  std::string Body() { return html::SerializeChildren(*Document().Body()).ToUtf8(); }

  // What has happened since the last call, separated by commas.
  std::string TakeLog() { return std::exchange(log_, {}); }
  void Log(std::string_view entry) { log_.append(log_.empty() ? "" : ", ").append(entry); }

  // Answers the request whose URL ends in `suffix`.
  void Respond(std::string_view suffix, std::string body, std::string mime_type = {}, int status = 200) {
    const auto found =
        std::ranges::find_if(fetches_, [&](const auto& fetch) { return fetch.first.Href().ends_with(suffix); });
    if (found == fetches_.end()) return Log("no request for " + std::string(suffix));
    auto [url, callbacks] = std::move(*found);
    fetches_.erase(found);
    callbacks.on_done(
        loader::Response{.url = url, .status = status, .mime_type = std::move(mime_type), .body = std::move(body)});
    Settle();
  }

  loader::Fetcher& GetFetcher() override { return *this; }
  dom::EventTarget* GetWindow() override { return window_.Get(); }
  void RunClassicScript(const dom::ClassicScript& script) override {
    Log(script.source.ToUtf8());
    last_script_line = script.line;
    if (const auto found = scripts.find(script.source.ToUtf8()); found != scripts.end()) found->second();
  }
  dom::EventListener* CompileEventHandler(dom::EventTarget&, dom::Element&, const Atom&,
                                          const DomString& source) override {
    return Make<FunctionListener>([this, source](dom::Event&) { RunClassicScript({.source = source, .url = {}}); });
  }
  std::string GetCookies() override { return {}; }
  void SetCookie(std::string_view) override {}
  void Navigate(dom::NavigationParams params) override { Log("navigate " + params.url.Href()); }
  void Warn(std::string_view) override { Log("warning"); }
  void ScheduleFrame() override {}
  void DidChangeTitle(const DomString& text) override { title = text.ToUtf8(); }
  void DidLoadDomContent() override { Log("content"); }
  void DidLeaveOpen() override { DidLoad(); }
  void DidLoad() override { Log("load"); }

  std::unique_ptr<loader::FetchHandle> Start(loader::Request request, loader::FetchCallbacks callbacks) override {
    requested.push_back(request.url.Pathname());
    fetches_.emplace_back(std::move(request.url), std::move(callbacks));
    return std::make_unique<loader::FetchHandle>();
  }
  loader::FetchResult FetchSync(loader::Request) override { return std::unexpected("no network"); }
  void Preload(loader::Request request) override { preloaded.push_back(request.url.Pathname()); }

  std::map<std::string, std::function<void()>> scripts;
  std::vector<std::string> requested;
  std::vector<std::string> preloaded;
  std::string title;
  uint32_t last_script_line = 0;

 private:
  MessageLoop message_loop_;
  scheduler::EventLoop event_loop_;
  Persistent<dom::EventTarget> window_ = Make<dom::EventTarget>();
  html::DocumentLoader loader_;
  std::vector<std::pair<Url, loader::FetchCallbacks>> fetches_;
  std::string log_;
};

}  // namespace bulkhead::testing

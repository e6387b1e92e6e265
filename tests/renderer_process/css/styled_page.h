#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/message_loop.h"
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/selector_query.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/markup_insertion.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::css {

inline DomString Text(std::string_view utf8) { return DomString::FromUtf8(utf8); }

// A document at http://site.test/dir/page, in an 800x600 frame that runs no script and serves `files`.
class StyledPage : public ::testing::Test, dom::DocumentHost, loader::Fetcher, StyleClient {
 protected:
  StyledPage() {
    document =
        Make<html::HtmlDocument>(dom::DocumentInit{.url = Url::Parse("http://site.test/dir/page"), .host = this});
    EXPECT_TRUE(document->AppendChild(document->NewElement("html"_name)));
    Engine().SetViewport({800, 600});
    Engine().SetClient(this);
  }
  ~StyledPage() override { document->Detach(); }

  StyleEngine& Engine() { return StyleEngine::From(*document); }
  void Load(std::string_view markup) { std::ignore = html::SetInnerHtml(*document->DocumentElement(), Text(markup)); }
  dom::Element& Find(std::string_view selector) { return *QuerySelector(*document, Text(selector)).value(); }

  std::string Computed(std::string_view selector, std::string_view property, std::string_view pseudo = "") {
    return GetComputedStyle(Find(selector), Text(pseudo)).GetPropertyValue(Text(property)).ToUtf8();
  }

  // The computed value of `property` on a <div> with these declarations.
  std::string ValueOf(const std::string& declarations, std::string_view property) {
    Load("<style>div {" + declarations + "}</style><div></div>");
    return Computed("div", property);
  }

  // Answers fetches until there are none, with a 404 for what is not in `files`.
  void Serve() {
    for (; !fetches_.empty(); fetches_.pop_front()) {
      auto& [url, callbacks, handle] = fetches_.front();
      const auto file = files.find(std::string(url.Href()));
      loader::Response response = file == files.end() ? loader::Response{.status = 404} : file->second;
      response.url = url;
      if (!handle.expired()) callbacks.on_done(std::move(response));
    }
  }

  MessageLoop message_loop;
  scheduler::EventLoop event_loop;
  Persistent<html::HtmlDocument> document;
  std::map<std::string, loader::Response> files;
  std::vector<std::string> requested;
  std::vector<std::string> warnings;
  std::vector<std::pair<std::string, Stage>> changes;  // By the element's id.
  std::vector<Stage> image_loads;
  std::optional<UsedBox> used_box;

 private:
  struct Handle : loader::FetchHandle {
    std::shared_ptr<int> alive = std::make_shared<int>();
  };

  std::unique_ptr<loader::FetchHandle> Start(loader::Request request, loader::FetchCallbacks callbacks) override {
    auto handle = std::make_unique<Handle>();
    requested.emplace_back(request.url.Href());
    fetches_.emplace_back(request.url, std::move(callbacks), handle->alive);
    return handle;
  }
  loader::FetchResult FetchSync(loader::Request) override { return std::unexpected("no network"); }
  void Preload(loader::Request) override {}

  loader::Fetcher& GetFetcher() override { return *this; }
  dom::EventTarget* GetWindow() override { return nullptr; }
  void RunClassicScript(const dom::ClassicScript&) override {}
  dom::EventListener* CompileEventHandler(dom::EventTarget&, dom::Element&, const Atom&, const DomString&) override {
    return nullptr;
  }
  std::string GetCookies() override { return {}; }
  void SetCookie(std::string_view) override {}
  void Navigate(dom::NavigationParams) override {}
  void Warn(std::string_view message) override { warnings.emplace_back(message); }
  void ScheduleFrame() override {}
  void DidChangeTitle(const DomString&) override {}
  void DidLoadDomContent() override {}
  void DidLoad() override {}

  void StyleChanged(dom::Element& element, Stage stage) override { changes.emplace_back(element.Id().ToUtf8(), stage); }
  void StyleImageLoaded(Stage stage) override { image_loads.push_back(stage); }
  FontUnits FontUnitsOf(const ComputedStyle& style) override {
    return {style.font_size / 4, style.font_size * 0.75f, style.font_size * 1.5f};
  }
  std::optional<UsedBox> UsedBoxOf(dom::Element&) override { return used_box; }

  std::deque<std::tuple<Url, loader::FetchCallbacks, std::weak_ptr<int>>> fetches_;
};

}  // namespace bulkhead::css

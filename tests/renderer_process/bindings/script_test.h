#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer_process/bindings/modules/modules.h"
#include "renderer_process/bindings/script_engine.h"
#include "renderer_process/bindings/v8_process.h"
#include "renderer_process/bindings/window_realm.h"
#include "renderer_process/html/document_loader.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/scheduler/frame_clock.h"
#include "renderer_process/web/observers/layout_observers.h"
#include "renderer_process/web/window.h"
#include "tests/renderer_process/bindings/fake_fetcher.h"

namespace bulkhead::testing {

// A document with a window and real V8, on virtual time and a fake network. In its scripts, `log` is console.log.
class ScriptPage final : public dom::DocumentHost, public web::FrameClient {
 public:
  explicit ScriptPage(std::string_view url = "http://a.test/dir/page.html")
      : loader_({.url = *Url::Parse(url)}, this), window_(Make<web::Window>(loader_.GetDocument(), *this)) {
    Run("var log = console.log");
  }
  ~ScriptPage() {
    window_->Detach();
    loader_.GetDocument().Detach();
  }

  // These run until nothing is pending, and return what the console got, with "|" between the messages.
  std::string Load(std::string_view markup) {
    scheduler::EventLoop::Current().Post(scheduler::TaskSource::kNetworking, [this, markup] {
      loader_.Append(markup);
      loader_.Finish();
    });
    return Settle();
  }
  std::string Run(std::string_view source, bindings::WorldId world = bindings::WorldId::kMain) {
    scheduler::EventLoop::Current().Post(scheduler::TaskSource::kInternal, [this, source, world] {
      bindings::WindowRealm(*window_, world)
          .RunClassicScript({.source = DomString::FromUtf8(source), .url = "http://a.test/test.js"});
    });
    return Settle();
  }
  std::string Settle() {
    scheduler::EventLoop::Current().StartVirtualTime(std::chrono::minutes(1), [] {});
    scheduler::EventLoop::Current().RunUntilIdle();
    return std::exchange(output_, {});
  }

  web::Window& Window() const { return *window_; }
  void RunClassicScript(const dom::ClassicScript& script) override {
    bindings::WindowRealm(*window_).RunClassicScript(script);
  }

  FakeFetcher fetcher;
  web::DeviceAccess* devices = nullptr;
  std::vector<web::UncaughtError> errors;

 private:
  void Print(const std::string& text) { output_ += (output_.empty() ? "" : "|") + text; }

  loader::Fetcher& GetFetcher() override { return fetcher; }
  loader::Fetcher& Fetcher() override { return fetcher; }
  dom::EventTarget* GetWindow() override { return window_.Get(); }
  dom::EventListener* CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                          const DomString& source) override {
    return bindings::WindowRealm(*window_).CompileEventHandler(target, owner, type, source);
  }
  dom::ModuleHost* Modules() override { return &bindings::ModulesOf(*window_); }
  std::string GetCookies() override { return cookies_; }
  void SetCookie(std::string_view cookie) override { cookies_ = cookie; }
  void Navigate(dom::NavigationParams params) override {
    const bool pushes = params.history == dom::HistoryHandling::kPush ||
                        (params.history == dom::HistoryHandling::kReplaceIfLoading && window_->IsCompletelyLoaded());
    const char* how = !params.frame ? "follow " : pushes ? "push " : "replace ";
    Print(how + params.url.Href() + (params.body ? " " + params.body->content_type + " " + params.body->bytes : ""));
  }
  void Warn(std::string_view message) override { Print(std::string(message)); }
  void ScheduleFrame() override { frame_clock_.RequestFrame(); }
  void DidChangeTitle(const DomString&) override {}
  void DidLoadDomContent() override {}
  void DidLoad() override { window_->MarkCompletelyLoaded(); }
  void AddConsoleMessage(web::ConsoleLevel, std::string text) override { Print(text); }
  void ReportUncaughtError(web::UncaughtError error) override {
    Print(error.message);
    errors.push_back(std::move(error));
  }
  std::string_view UserAgent() const override { return "Mozilla/5.0 Test"; }
  web::DeviceAccess* Devices() override { return devices; }
  Size ViewportSize() const override { return {800, 600}; }

  std::string output_;
  std::string cookies_;
  html::DocumentLoader loader_;
  Persistent<web::Window> window_;
  scheduler::FrameClock frame_clock_{[this](TimeTicks time) {
    web::ReportMediaChanges(*window_);
    window_->RunAnimationFrameCallbacks(time);
    web::UpdateLayoutObservers(*window_, time);
  }};
};

class ScriptTest : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { bindings::InitializeV8("--expose-gc"); }

  std::string Load(std::string_view markup) { return page_.Load(markup); }
  std::string Run(std::string_view source) { return page_.Run(source); }
  // The value of an expression as the console shows it.
  std::string Eval(std::string_view expression) { return Run("log(" + std::string(expression) + ")"); }
  // The name of what the statements throw.
  std::string Thrown(std::string_view source) {
    return Run("try {" + std::string(source) + "; log('nothing') } catch (error) { log(error.name) }");
  }

  MessageLoop message_loop_;
  scheduler::EventLoop event_loop_;
  bindings::ScriptEngine engine_;
  ScriptPage page_;
};

}  // namespace bulkhead::testing

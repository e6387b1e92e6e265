#include <list>

#include "browser_process/devtools/server.h"
#include "browser_process/tabs/tab.h"
#include "tests/browser_process/fuzzed_browser.h"
#include "tests/browser_process/played_children.h"
#include "tests/fuzz/message_fuzz.h"

namespace bulkhead::browser {
namespace {

const std::vector<std::string> kRendererSeeds = {
    R"(document_event { document_id: 2000 title_changed: "a" }
       document_event { document_id: 2000 history_updated { url: "http://a.test/#b" state: "c" } }
       document_event { document_id: 2000 meta_policy: "frame-src 'self'" }
       document_event { document_id: 2000 milestone: LOADED }
       document_event { document_id: 2000 traverse_history: -1 }
       document_event { document_id: 2000 begin_navigation { frame_id: 1000 url: "http://b.test/" body { inline_bytes: "a" } } })",
    R"(create_frame { document_id: 2000 name: "child" will_navigate: true }
       document_event { document_id: 2000 child_changed { frame_id: 1001 size { width: 5 height: 5 } } }
       document_event { document_id: 2000 begin_navigation { frame_id: 1001 url: "http://b.test/" owner_sequence: 1 } }
       window_message { source_frame_id: 1000 source_origin: "http://a.test" target_frame_id: 1001 }
       document_event { document_id: 2000 took_focus: true }
       document_event { document_id: 2000 child_changed { frame_id: 1001 removed: true } })",
    R"(create_frame { document_id: 2000 is_popup: true name: "popup" }
       document_event { document_id: 2000 facts_changed { id: 1001 name: "other" } }
       document_event { document_id: 2000 begin_navigation { new_tab_name: "" url: "about:blank" } }
       document_event { document_id: 2000 close_window: 1001 }
       document_event { document_id: 2000 stop: true })",
    R"(read_storage { frame_id: 1000 document_id: 2000 storage_key: "http://a.test" }
       write_storage { source { frame_id: 1000 document_id: 2000 storage_key: "http://a.test" } key: "k\0" value: "v\0" }
       connect_databases: "http://a.test"
       open_network_channel { document_id: 2000 }
       broadcast { line_id: 1 join { document_id: 2000 name: "a" } }
       broadcast { line_id: 1 data { inline_bytes: "a" } }
       connect_shared_worker { document_id: 2000 script { url: "http://a.test/worker.js" } })",
    R"(match_font { character: 65 language: "ja" }
       run_dialog { document_id: 2000 type: PROMPT message: "a" }
       device_request { document_id: 2000 permission: "geolocation" }
       worker_inspection { worker_id: 1 started { document_id: 2000 url: "http://a.test/worker.js" } }
       worker_inspection { worker_id: 1 event { method: "Runtime.consoleAPICalled" params { inline_bytes: "{}" } } }
       document_event { document_id: 2000 inspector_event { method: "Runtime.bindingCalled" params { inline_bytes: "{}" } } }
       document_event { document_id: 2000 uncaught_error { message: "a" line: 1 } })",
};

class RendererFuzzTest : public FuzzedBrowser {
 protected:
  RendererFuzzTest() {
    browser_.Launcher().DivertForTesting(ChildKind::kRenderer,
                                         [this](UniqueFd channel) { renderers_.emplace_back(std::move(channel)); });
  }

  void SayAll(std::string_view input) {
    const ContextId context = browser_.CreateContext();
    browser_.OpenTab(context).MainFrame().Navigate({.url = *Url::Parse("http://a.test/")});
    const auto find = [this] {
      return std::ranges::find_if(renderers_, [](auto& each) { return each.ids.has_value(); });
    };
    ASSERT_TRUE(RunUntil([&] { return find() != renderers_.end(); }));
    PlayedRenderer& liar = *find();
    for (const auto& message : testing::ParseMessages<proto::RendererToBrowser>(input, *liar.ids)) Say(liar, message);
    browser_.DisposeContext(context);
    loop_.RunUntilIdle();
    renderers_.remove_if([](const PlayedRenderer& each) { return each.is_closed || each.ids; });
    loop_.RunUntilIdle();
    ExpectServicesToHaveLived();
  }

 private:
  // Each message has a socket with it, and is followed by a request that is always answered.
  void Say(PlayedRenderer& liar, const proto::RendererToBrowser& message) {
    liar.browser.Request(message, ipc::MakeDescriptors(ipc::CreateSocketPair().first), [](const auto&) {});
    proto::RendererToBrowser barrier;
    barrier.mutable_create_frame();
    const auto is_answered = std::make_shared<bool>(false);
    liar.browser.Request(barrier, {}, [is_answered](const auto&) {
      *is_answered = true;
      MessageLoop::Current().Quit();
    });
    EXPECT_TRUE(RunUntil([&] { return *is_answered || liar.is_closed; }));
  }

  devtools::Server devtools_{browser_};
  std::list<PlayedRenderer> renderers_;
};

TEST_F(RendererFuzzTest, RendererToBrowser) {
  testing::FuzzMessages<proto::RendererToBrowser>(kRendererSeeds, [this](std::string_view input) { SayAll(input); });
}

}  // namespace
}  // namespace bulkhead::browser

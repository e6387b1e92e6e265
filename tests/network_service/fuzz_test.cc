#include <gtest/gtest.h>

#include <thread>

#include "base/ascii.h"
#include "base/http/headers.h"
#include "network_service/cookies/cookie_jar.h"
#include "network_service/network_main.h"
#include "proto/renderer_network.pb.h"
#include "tests/fuzz/message_fuzz.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::network {
namespace {

// Each line is a Set-Cookie header from one site.
void RunCookies(std::string_view input) {
  static const Url secure = *Url::Parse("https://www.a.test/dir/page");
  CookieJar jar(
      [](const proto::Cookie& cookie, bool) { EXPECT_LE(cookie.name().size() + cookie.value().size(), 4096U); });
  const CookieAccess access = {.now = 1'700'000'000'000'000};
  for (const std::string_view line : Split(input, '\n')) jar.Store(line, secure, access);
  EXPECT_EQ(jar.Retrieve(secure, access).find_first_of(std::string_view("\r\n\0", 3)), std::string::npos);
  EXPECT_EQ(jar.Retrieve(*Url::Parse("https://b.test/dir/page"), access), "");
}

TEST(FuzzTest, Cookies) {
  testing::Fuzz({.seeds = {"a=b; Path=/dir; Domain=.a.test; Max-Age=100\na=; Max-Age=-1; Domain=test",
                           "__Host-a=\"b\"; Secure; Path=/; HttpOnly; SameSite=Strict\n__Secure-=; SameSite=None",
                           "c; Expires=Wed, 21 Oct 2099 07:28:00 GMT; Partitioned\n=d; expires=1-Jan-70 0:0:1"},
                 .run = RunCookies,
                 .quick_runs = 2000});
}

const std::vector<std::string> kDocumentSeeds = {
    R"(start_fetch { id: 2 url: "http://a.test/small.txt" method: "GET" headers { name: "Range" value: "bytes=1-" } }
       pause_fetch { id: 2 paused: true }
       start_fetch { id: 3 url: "http://a.test/large.js" method: "GET" destination: SCRIPT cache: FORCE_CACHE }
       body_bytes_taken { count: 0 }
       cancel_fetch { id: 3 })",
    R"(start_fetch { id: 2 url: "http://b.test/" method: "PUT" mode: CORS body { inline_bytes: "a" } credentials: OMIT }
       start_fetch { id: 3 url: "http://a.test/folder" method: "HEAD" redirect: MANUAL referrer: "http://a.test/x" }
       start_fetch { id: 4 url: "http://b.test/index.html" method: "GET" destination: IMAGE referrer_policy: 3 })",
    R"(start_fetch { id: 2 url: "http://a.test/" method: "GET" mode: WEBSOCKET subprotocols: "chat" }
       send_on_socket { id: 2 opcode: 1 payload { inline_bytes: "a" } }
       set_cookie { line: "a=b; Path=/" }
       get_cookies {})",
};

// The service has two sites in a folder, and can reach nothing else.
TEST(FuzzTest, RendererToNetwork) {
  const testing::TempFolder sites;
  for (const char* name : {"a.test/small.txt", "a.test/folder/index.html", "b.test/index.html"})
    sites.Write(name, "<p>a");
  sites.Write("a.test/large.js", std::string(100'000, ' '));

  MessageLoop loop(PumpType::kIo);
  auto [ours, theirs] = ipc::CreateSocketPair();
  std::jthread service(network::Run, std::move(theirs), nullptr);
  std::optional<ipc::Endpoint<proto::NetworkToBrowser, proto::BrowserToNetwork>> browser;
  browser.emplace(
      std::move(ours), [](const auto&) {}, [](ipc::CloseReason) { ADD_FAILURE() << "the service has ended"; });
  proto::BrowserToNetwork order;
  order.mutable_settings()->set_site_root(sites.Path());
  order.mutable_settings()->set_host_resolver_rules("MAP * ~NOTFOUND");
  order.mutable_settings()->set_proxy_server("direct://");
  browser->Send(order);

  testing::FuzzMessages<proto::RendererToNetwork>(kDocumentSeeds, [&](std::string_view input) {
    auto [document, services] = ipc::CreateSocketPair();
    order.mutable_add_document()->mutable_client()->set_url("http://a.test/");
    browser->Send(order, ipc::MakeDescriptors(std::move(services)));
    testing::SendAndAwaitClose<proto::NetworkToRenderer>(std::move(document),
                                                         testing::ParseMessages<proto::RendererToNetwork>(input));
    order.set_drop_context(0);
    browser->Send(order);
  });
  browser.reset();
  loop.RunUntilIdle();
}

}  // namespace
}  // namespace bulkhead::network

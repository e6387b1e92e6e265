#pragma once

#include <sys/socket.h>

#include <array>
#include <map>
#include <set>
#include <thread>

#include "base/files.h"
#include "browser_process/devtools/server.h"
#include "ipc/socket_pair.h"
#include "tests/browser_process/fuzzed_browser.h"
#include "tests/support/json.h"

namespace bulkhead::browser {

namespace json = boost::json;

inline void ForEachValue(json::value& value, const std::function<void(std::string_view key, json::value&)>& visit,
                         std::string_view key = {}) {
  visit(key, value);
  for (size_t i = 0; value.is_array() && i < value.get_array().size(); ++i) ForEachValue(value.at(i), visit);
  if (!value.is_object()) return;
  for (json::key_value_pair& member : value.get_object()) ForEachValue(member.value(), visit, member.key());
}

// With a DevTools client, which checks that each message is JSON.
class InspectedBrowser : public FuzzedBrowser {
 protected:
  InspectedBrowser() {
    auto [ours, theirs] = ipc::CreateSocketPair();
    UniqueFd output = theirs.Duplicate();
    server_.ServePipe(std::move(theirs), std::move(output));
    socket_ = std::move(ours);
    reader_ = std::jthread([this] { ReadMessages(); });
  }
  ~InspectedBrowser() override { shutdown(socket_.Get(), SHUT_RDWR); }

  // In a new context. Returns the id of its session.
  std::string OpenTab() {
    Ask("Target.createBrowserContext", json::object());
    context_ = ids_["browserContextId"];
    Ask("Target.createTarget", {{"url", "about:blank"}, {"browserContextId", context_}});
    ids_["frameId"] = ids_["targetId"];
    Ask("Target.attachToTarget", {{"targetId", ids_["targetId"]}, {"flatten", true}});
    return testing::TextOf(ids_["sessionId"]);
  }

  void CloseAll() {
    Ask("Target.disposeBrowserContext", {{"browserContextId", context_}});
    while (!browser_.Tabs().empty()) browser_.CloseTab(*browser_.Tabs().front());
  }

  void Ask(const json::value& method, const json::value& params, const std::string& session = "",
           TimeDelta patience = std::chrono::seconds(60)) {
    const int64_t id = ++last_id_;
    Write(json::serialize(json::value{{"id", id}, {"method", method}, {"params", params}, {"sessionId", session}}));
    const bool is_answered = RunUntil([&] { return answered_.contains(id); }, patience);
    EXPECT_TRUE(is_answered || !session.empty()) << method;
    answered_.clear();
  }

  void Write(const std::string& message) { WriteAll(socket_.Get(), message + '\0'); }

  std::map<std::string, json::value> ids_;  // The last value that came under each name.
  bool renderers_may_die_ = false;

 private:
  void ReadMessages() {
    std::string pending;
    std::array<char, 65536> bytes;
    for (ssize_t size = 0; (size = recv(socket_.Get(), bytes.data(), bytes.size(), 0)) > 0 || errno == EINTR;) {
      errno = 0;
      pending.append(bytes.data(), std::max<ssize_t>(size, 0));
      for (size_t end = 0; (end = pending.find('\0')) != std::string::npos; pending.erase(0, end + 1))
        loop_.Runner().Post([this, text = pending.substr(0, end)] { OnMessage(text); });
    }
  }

  void OnMessage(const std::string& text) {
    boost::system::error_code error;
    json::value message = json::parse(text, error, {}, {.max_depth = 1000, .allow_invalid_utf16 = true});
    ASSERT_FALSE(error) << text;
    EXPECT_TRUE(renderers_may_die_ || !text.contains("targetCrashed")) << "a renderer has died";
    for (const char* part : {"params", "result"}) {
      if (!message.as_object().contains(part)) continue;
      ForEachValue(message.at(part), [this](std::string_view key, const json::value& value) {
        if (value.is_primitive()) ids_[std::string(key)] = value;
      });
    }
    if (const json::value* id = message.as_object().if_contains("id"); id && id->is_int64())
      answered_.insert(id->get_int64());
    loop_.Quit();
  }

  devtools::Server server_{browser_};
  UniqueFd socket_;
  json::value context_;
  std::set<int64_t> answered_;
  int64_t last_id_ = 0;
  std::jthread reader_;
};

}  // namespace bulkhead::browser

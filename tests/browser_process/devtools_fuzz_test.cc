#include <sys/socket.h>

#include <array>
#include <map>
#include <set>
#include <thread>

#include "base/ascii.h"
#include "base/files.h"
#include "browser_process/devtools/server.h"
#include "ipc/socket_pair.h"
#include "tests/browser_process/devtools_seeds.h"
#include "tests/browser_process/fuzzed_browser.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/json.h"

namespace bulkhead::browser {
namespace {

namespace json = boost::json;

void ForEachValue(json::value& value, const std::function<void(std::string_view key, json::value&)>& visit,
                  std::string_view key = {}) {
  visit(key, value);
  for (size_t i = 0; value.is_array() && i < value.get_array().size(); ++i) ForEachValue(value.at(i), visit);
  if (!value.is_object()) return;
  for (json::key_value_pair& member : value.get_object()) ForEachValue(member.value(), visit, member.key());
}

std::string MutateCommand(const std::string& line, testing::Random& random) {
  static const json::array kValues =
      json::parse(R"([null, true, false, 0, 1, -1, 0.5, 1e-9, 2147483647, -2147483649, 1e18, 1e300, -1e300, "", "a\r\n",
                      "about:blank", "http://b.test/", "$frameId", "$objectId", "$targetId", [], {}, [null], [{}]])")
          .as_array();
  boost::system::error_code error;
  json::value command = json::parse(line, error);
  if (error || random() % 16 == 0) return testing::MutateBytes(line, random);
  std::vector<json::value*> values;
  ForEachValue(command, [&](std::string_view, json::value& value) { values.push_back(&value); });
  json::value& value = *values[std::max(random() % values.size(), random() % values.size())];
  if (value.is_string() && random() % 2) {
    value = testing::MutateBytes(testing::TextOf(value), random);
  } else if (value.is_object() && !value.get_object().empty() && random() % 2) {
    value.get_object().erase(&testing::Pick(value.get_object(), random));
  } else {
    value = testing::Pick(kValues, random);
  }
  return json::serialize(command);
}

class DevToolsFuzzTest : public FuzzedBrowser {
 protected:
  DevToolsFuzzTest() {
    auto [ours, theirs] = ipc::CreateSocketPair();
    UniqueFd output = theirs.Duplicate();
    server_.ServePipe(std::move(theirs), std::move(output));
    socket_ = std::move(ours);
    reader_ = std::jthread([this] { ReadMessages(); });
  }
  ~DevToolsFuzzTest() override { shutdown(socket_.Get(), SHUT_RDWR); }

  void RunCommands(std::string_view input) {
    Ask("Target.createBrowserContext", json::object());
    const json::value context = ids_["browserContextId"];
    Ask("Target.createTarget", {{"url", "about:blank"}, {"browserContextId", context}});
    ids_["frameId"] = ids_["targetId"];
    Ask("Target.attachToTarget", {{"targetId", ids_["targetId"]}, {"flatten", true}});
    const std::string session = testing::TextOf(ids_["sessionId"]);
    for (const std::string_view line : Split(input, '\n')) RunCommand(line, session);
    Ask("Target.disposeBrowserContext", {{"browserContextId", context}});
    while (!browser_.Tabs().empty()) browser_.CloseTab(*browser_.Tabs().front());
    ExpectServicesToHaveLived();
  }

 private:
  void RunCommand(std::string_view line, const std::string& session) {
    // These do their job by ending a process, or by writing where they are told to.
    for (const char* word : {"crash", "hang", "Browser.close", "Download", "file:", "/dev"}) {
      if (ToAsciiLower(line).contains(ToAsciiLower(word))) return;
    }
    boost::system::error_code error;
    json::value command = json::parse(line, error);
    if (error || !command.is_array() || command.get_array().size() != 2) return Write(std::string(line));
    ForEachValue(command, [this](std::string_view, json::value& value) {
      if (value.is_string() && value.get_string().starts_with('$')) value = ids_[testing::TextOf(value).substr(1)];
    });
    // Some rightly wait for ever, such as a navigation that is intercepted.
    Ask(command.at(0), command.at(1), session, std::chrono::milliseconds(100));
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
    EXPECT_FALSE(text.contains("targetCrashed")) << "a renderer has died";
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
  std::map<std::string, json::value> ids_;
  std::set<int64_t> answered_;
  int64_t last_id_ = 0;
  std::jthread reader_;
};

TEST_F(DevToolsFuzzTest, DevTools) {
  const auto mutate = [](const std::string& input, testing::Random& random) {
    return testing::MutateLines(input, kDevToolsSeeds, random,
                                [&random](const std::string& line) { return MutateCommand(line, random); });
  };
  testing::Fuzz({.seeds = kDevToolsSeeds,
                 .run = [this](std::string_view input) { RunCommands(input); },
                 .mutate = mutate,
                 .quick_runs = 7});
}

}  // namespace
}  // namespace bulkhead::browser

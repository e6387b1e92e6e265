#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "tests/integration/browser_test.h"
#include "tests/support/json.h"

namespace bulkhead::testing {

// A client on --remote-debugging-pipe, attached to one page.
class DevToolsTest : public BrowserTest {
 protected:
  void SetUp() override { Launch(BrowserPath()); }

  void Launch(const std::string& program, const Arguments& flags = {}) {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    socket_.Reset(ends[0]);
    const UniqueFd theirs(ends[1]);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    const timeval patience = {.tv_sec = 60};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    Arguments command = Command({"--remote-debugging-pipe", "--no-startup-window"});
    command.front() = program;
    command.append_range(flags);
    command.insert(command.begin(), {"bash", "-c", R"(exec "$@" 3<&$0 4<&3)", std::to_string(ends[1])});
    browser_.emplace(command);
    OpenPage();
  }

  // Opens a tab, to which later commands go.
  void OpenPage(json::object params = {}) {
    session_.clear();
    params["url"] = "about:blank";
    target_ = TextOf(Call("Target.createTarget", params).at("targetId"));
    session_ = TextOf(Call("Target.attachToTarget", {{"targetId", target_}, {"flatten", true}}).at("sessionId"));
    Call("Page.enable");
  }

  int Send(const std::string& method, const json::object& params = {}) {
    json::object message = {{"id", ++last_id_}, {"method", method}, {"params", params}};
    if (!session_.empty()) message["sessionId"] = session_;
    WriteAll(socket_.Get(), json::serialize(message) + '\0');
    return last_id_;
  }

  // Takes the first message, of those that have come or will, whose `key` has `value`.
  json::object Await(std::string_view key, const json::value& value) {
    for (size_t i = 0;; ++i) {
      if (i == messages_.size() && !ReadMessage()) return {{"error", json::object{{"message", "(no answer)"}}}};
      if (!messages_[i].contains(key) || messages_[i].at(key) != value) continue;
      json::object found = messages_[i];
      messages_.erase(messages_.begin() + static_cast<ptrdiff_t>(i));
      return found;
    }
  }

  // The result, or else the error.
  json::object Answer(int id) {
    const json::object answer = Await("id", id);
    return answer.at(answer.contains("result") ? "result" : "error").as_object();
  }
  json::object Call(const std::string& method, const json::object& params = {}) { return Answer(Send(method, params)); }

  json::value Event(const char* method) { return Await("method", method).at("params"); }

  json::value ValueOf(const std::string& expression, json::object params = {}) {
    params.insert({{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    const json::object answer = Call("Runtime.evaluate", params);
    if (!answer.contains("result")) return answer.at("message");
    // What was thrown has no value, but is worth seeing when a test fails.
    const json::object& result = answer.at("result").as_object();
    return result.contains("value") ? result.at("value") : result;
  }

  void Load(const std::string& url) {
    Call("Page.navigate", {{"url", url}});
    messages_.clear();
    // Another page may still be loading its first, blank document.
    while (Await("method", "Page.loadEventFired").at("sessionId") != json::value(session_)) continue;
  }

  // `site` is like "http://a.test".
  pid_t RendererOf(const char* site) {
    const json::object answer = Call("SystemInfo.getProcessInfo");
    for (const json::value& process : answer.at("processInfo").as_array()) {
      if (std::ranges::contains(process.at("sites").as_array(), json::value(site)))
        return process.at("id").to_number<pid_t>();
    }
    throw std::invalid_argument(std::string("no renderer hosts ") + site);
  }

  bool ReadMessage() {
    while (!incoming_.contains('\0')) {
      std::array<char, 65536> bytes;
      const ssize_t count = read(socket_.Get(), bytes.data(), bytes.size());
      if (count <= 0) return false;
      incoming_.append(bytes.data(), count);
    }
    messages_.push_back(json::parse(incoming_.c_str()).as_object());
    incoming_.erase(0, incoming_.find('\0') + 1);
    return true;
  }

  UniqueFd socket_;
  std::optional<Subprocess> browser_;
  std::string target_;
  std::string session_;
  int last_id_ = 0;
  std::string incoming_;
  std::vector<json::object> messages_;
};

}  // namespace bulkhead::testing

#include "browser_process/cli/selector_wait.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "base/message_loop.h"
#include "browser_process/tracing/json_text.h"

namespace bulkhead::browser {
namespace {

// Observing mutations would miss a selector such as `:checked`.
constexpr std::chrono::milliseconds kSelectorPollPeriod(20);
constexpr uint32_t kCommandLineWorld = INT32_MAX;

std::string ParamsOfQuery(const std::string& selector) {
  const std::string expression =
      "(selector => { try { return !!document.querySelector(selector) } catch { return 0 } })(" +
      boost::json::serialize(JsonText(selector)) + ')';
  return boost::json::serialize(boost::json::object{{"expression", expression}, {"returnByValue", true}});
}

}  // namespace

SelectorWait::SelectorWait(FrameHost& frame, const std::string& selector, std::function<void(bool)> on_done)
    : frame_(frame), params_(ParamsOfQuery(selector)), on_done_(std::move(on_done)) {
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] { Ask(); }));
}

void SelectorWait::Ask() {
  frame_.SendInspectorCommand(
      "Runtime.evaluate", params_, kCommandLineWorld, weak_factory_.Guard([this](const auto& answer) {
        boost::system::error_code error;
        const boost::json::value parsed = boost::json::parse(answer.value_or("{}"), error);
        const boost::json::value* found = parsed.find_pointer("/result/value", error);
        if (found && *found != false) return std::function(on_done_)(found->is_bool());
        MessageLoop::Current().Runner().PostDelayed(kSelectorPollPeriod, weak_factory_.Guard([this] { Ask(); }));
      }));
}

}  // namespace bulkhead::browser

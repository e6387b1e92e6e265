#include "renderer_process/inspector/agent.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <optional>

#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::inspector {
namespace {

namespace json = boost::json;
using bindings::WorldId;

constexpr WorldId kUtility{3};

class AgentTest : public testing::ScriptTest {
 protected:
  // The result, or {code, error}, or null if there is no answer.
  json::value Send(std::string_view method, const json::object& params, WorldId world = WorldId::kMain) {
    answer_ = nullptr;
    event_loop_.Post(scheduler::TaskSource::kInternal, [&] {
      agent_->Dispatch(method, json::serialize(params), world, [this](const CommandResult& result) {
        answer_ = result ? json::parse(*result)
                         : json::object{{"code", result.error().code}, {"error", result.error().message}};
      });
    });
    console_ = page_.Settle();
    return answer_;
  }
  json::value Remote(std::string_view expression, WorldId world = WorldId::kMain) {
    return Send("Runtime.evaluate", {{"expression", expression}}, world).at("result");
  }
  json::value ByValue(std::string_view expression) {
    return Send("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  }

  bindings::WindowRealm main_realm_{page_.Window()};
  std::vector<json::value> events_;
  std::optional<Agent> agent_{
      std::in_place, page_.Window(), main_realm_, 7,
      [this](WorldId, std::string_view, const std::string& params) { events_.push_back(json::parse(params)); }};
  json::value answer_;
  std::string console_;
};

TEST_F(AgentTest, DescribesPrimitives) {
  EXPECT_EQ(Remote("undefined"), json::parse(R"({"type": "undefined"})"));
  EXPECT_EQ(Remote("null"), json::parse(R"({"type": "object", "subtype": "null", "value": null})"));
  EXPECT_EQ(Remote("'é'"), json::parse(R"({"type": "string", "value": "é"})"));
  EXPECT_EQ(Remote("6 * 7"), json::parse(R"({"type": "number", "value": 42, "description": "42"})"));
  for (const char* text : {"NaN", "-0", "-Infinity", "12n"}) EXPECT_EQ(Remote(text).at("unserializableValue"), text);
}

TEST_F(AgentTest, DescribesObjectsByHandle) {
  Load("<p id=a class=b>");
  EXPECT_EQ(Remote("a", kUtility),
            json::parse(R"({"type": "object", "subtype": "node", "className": "HTMLParagraphElement",
                                                   "description": "p#a.b", "objectId": "7.3.1"})"));
  EXPECT_EQ(Remote("[1, 2]").at("description"), "Array(2)");
  EXPECT_EQ(Remote("(x) => x").at("description"), "(x) => x");
  EXPECT_EQ(Remote("new Map").at("subtype"), "map");
  EXPECT_EQ(Remote("Symbol('s')").at("description"), "Symbol(s)");
}

TEST_F(AgentTest, CopiesAResultByValue) {
  EXPECT_EQ(ByValue("({ a: [0.1, undefined, NaN], gone: undefined, 2: { toJSON() {} } })").at_pointer("/result/value"),
            json::parse(R"({"2": {"toJSON": {}}, "a": [0.1, null, null]})"));
  EXPECT_EQ(ByValue("window").at("error"), "Object reference chain is too long");
  EXPECT_EQ(ByValue("[1n]").at("error"), "Object couldn't be returned by value");
  EXPECT_EQ(ByValue("Array(2 ** 32 - 1)").at("error"), "Object couldn't be returned by value");
}

TEST_F(AgentTest, AwaitsAPromiseOrAThenable) {
  EXPECT_EQ(ByValue("new Promise((resolve) => setTimeout(resolve, 50, 1))").at_pointer("/result/value"), 1);
  EXPECT_EQ(ByValue("({ then: (resolve) => resolve(2) })").at_pointer("/result/value"), 2);
  EXPECT_EQ(Send("Runtime.awaitPromise", {{"promiseObjectId", Remote("Promise.resolve(3)").at("objectId")}})
                .at_pointer("/result/value"),
            3);
}

TEST_F(AgentTest, APromiseMayOutliveTheAgent) {
  EXPECT_TRUE(ByValue("new Promise((resolve) => { window.later = resolve })").is_null());
  agent_.reset();
  EXPECT_EQ(Run("later(); log('alive')"), "alive");
  EXPECT_TRUE(answer_.is_null());
}

TEST_F(AgentTest, AnExceptionGoesToTheClientAndNotToThePage) {
  agent_->SetReportsEvents(true);
  const json::value thrown = ByValue("\nthrow new (class Odd extends Error {})('bad')").at("exceptionDetails");
  EXPECT_EQ(thrown.at("lineNumber"), 1);
  EXPECT_EQ(thrown.at_pointer("/exception/description"), "Odd: bad\n    at <anonymous>:2:7");
  EXPECT_EQ(thrown.at_pointer("/stackTrace/callFrames/0/columnNumber"), 6);
  EXPECT_EQ(ByValue("(").at_pointer("/exceptionDetails/exception/className"), "SyntaxError");
  EXPECT_EQ(ByValue("Promise.reject(5)").at_pointer("/exceptionDetails/exception/value"), 5);
  EXPECT_EQ(console_, "");
  EXPECT_TRUE(events_.empty());
}

TEST_F(AgentTest, ATerminatedScriptIsAnError) {
  engine_.RequestInterrupt([this] { engine_.TerminateScript(); });
  EXPECT_EQ(ByValue("for (;;);").at("error"), "Execution was terminated");
  EXPECT_EQ(Remote("1").at("value"), 1);
}

TEST_F(AgentTest, CallsAFunctionWithEachKindOfArgument) {
  const json::value id = Remote("({ n: 1 })").at("objectId");
  json::array arguments =
      json::parse(R"([{"value": {"a": [0.1]}}, {"unserializableValue": "-0"}, {"unserializableValue": "-5n"}, {}])")
          .as_array();
  arguments.push_back(json::object{{"objectId", id}});
  Send("Runtime.callFunctionOn", {{"functionDeclaration", "function (...all) { log(this, all) } // end"},
                                  {"objectId", id},
                                  {"arguments", arguments}});
  EXPECT_EQ(console_, "{n: 1} [{a: [0.1]}, -0, -5n, undefined, {n: 1}]");
  EXPECT_EQ(Send("Runtime.callFunctionOn", {{"functionDeclaration", "1"}}).at("error"),
            "Given expression does not evaluate to a function");
  EXPECT_EQ(Send("Runtime.callFunctionOn", {{"functionDeclaration", "() => {}"}, {"arguments", arguments}}, kUtility)
                .at("error"),
            "Argument should belong to the same JavaScript world as target object");
}

TEST_F(AgentTest, ListsPropertiesWithoutCallingGetters) {
  const json::value id = Remote("({ a: 1, get b() { log('ran') } })").at("objectId");
  const json::value own = Send("Runtime.getProperties", {{"objectId", id}, {"ownProperties", true}}).at("result");
  ASSERT_EQ(own.as_array().size(), 2u);
  EXPECT_EQ(own.at_pointer("/0/value/value"), 1);
  EXPECT_EQ(own.at_pointer("/1/get/type"), "function");
  EXPECT_EQ(own.at_pointer("/1/enumerable"), true);
  EXPECT_EQ(Send("Runtime.getProperties", {{"objectId", id}}).at_pointer("/result/2/isOwn"), false);
  EXPECT_EQ(console_, "");
}

TEST_F(AgentTest, AReleasedHandleIsGone) {
  const json::value single = Remote("({})").at("objectId");
  const json::value grouped =
      Send("Runtime.evaluate", {{"expression", "[]"}, {"objectGroup", "g"}}).at_pointer("/result/objectId");
  Send("Runtime.releaseObjectGroup", {{"objectGroup", "g"}});
  EXPECT_EQ(Send("Runtime.releaseObject", {{"objectId", single}}), json::object());
  for (const json::value& id : {single, grouped}) {
    EXPECT_EQ(Send("Runtime.getProperties", {{"objectId", id}}).at("error"), "Could not find object with given id");
  }
  EXPECT_EQ(Send("Runtime.getProperties", {{"objectId", "6.0.1"}}).at("error"),
            "Cannot find context with specified id");
}

TEST_F(AgentTest, ANodeMovesBetweenWorlds) {
  Load("<p id=a> <b></b>");
  const json::value node =
      Send("DOM.describeNode", {{"objectId", Remote("a.mark = 1, a").at("objectId")}, {"depth", 1}}).at("node");
  EXPECT_EQ(node.at("attributes"), (json::array{"id", "a"}));
  EXPECT_EQ(node.at_pointer("/children/0/nodeName"), "B");
  const json::value id =
      Send("DOM.resolveNode", {{"backendNodeId", node.at("backendNodeId")}}, kUtility).at_pointer("/object/objectId");
  Send("Runtime.callFunctionOn",
       {{"functionDeclaration", "function () { console.log(this === a, this.mark) }"}, {"objectId", id}});
  EXPECT_EQ(console_, "true undefined");
  EXPECT_EQ(Send("DOM.describeNode", {{"objectId", id}}).at_pointer("/node/backendNodeId"), node.at("backendNodeId"));
  EXPECT_EQ(Send("DOM.resolveNode", {{"backendNodeId", 1}}).at("error"), "No node with given id found");
  EXPECT_EQ(Send("DOM.describeNode", {{"objectId", Remote("[]").at("objectId")}}).at("error"),
            "Object id doesn't reference a Node");
}

TEST_F(AgentTest, ReportsTheConsoleAndUncaughtErrorsOnceAsked) {
  Run("log('early')");
  agent_->SetReportsEvents(true);
  Run("console.warn('a', { b: [1] }); console.assert(true); console.count(); Promise.reject(1); null.x");
  ASSERT_EQ(events_.size(), 4u);
  EXPECT_EQ(events_[0].at("type"), "warning");
  EXPECT_EQ(events_[0].at_pointer("/args/1/preview/properties/0/value"), "Array(1)");
  EXPECT_EQ(events_[0].at_pointer("/stackTrace/callFrames/0/url"), "http://a.test/test.js");
  EXPECT_EQ(events_[1].at_pointer("/args/0/value"), "default: 1");
  EXPECT_EQ(events_[2].at_pointer("/exceptionDetails/exception/className"), "TypeError");
  EXPECT_EQ(events_[3].at_pointer("/exceptionDetails/text"), "Uncaught (in promise)");
}

TEST_F(AgentTest, RunsAScriptInItsWorld) {
  agent_->RunScript(kUtility, "var ready = 1");
  EXPECT_EQ(Remote("typeof ready", kUtility).at("value"), "number");
  EXPECT_EQ(Remote("typeof ready").at("value"), "undefined");
}

TEST_F(AgentTest, RefusesUnknownMethodsAndBadParameters) {
  EXPECT_EQ(Send("Runtime.nothing", {}).at("code"), -32601);
  EXPECT_EQ(Send("Runtime.evaluate", {}).at("error"), "Invalid parameters: 'expression' is missing");
  EXPECT_EQ(Send("Runtime.evaluate", {{"expression", "1"}, {"awaitPromise", 1}}).at("code"), -32602);
  EXPECT_EQ(Send("Runtime.callFunctionOn",
                 {{"functionDeclaration", "log"}, {"arguments", json::parse(R"([{"unserializableValue": "log`1`"}])")}})
                .at("error"),
            "Couldn't parse value object in call argument");
}

}  // namespace
}  // namespace bulkhead::inspector

#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "renderer_process/bindings/window_realm.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::inspector {

struct ProtocolError {
  int code = -32000;
  std::string message;
};

// The JSON of a command's "result".
using CommandResult = std::expected<std::string, ProtocolError>;

// One document's part of the DevTools protocol: the commands that need its script or its nodes. The browser keeps the
// sessions and the execution contexts, and names only a world here.
class Agent {
 public:
  // `params` is a JSON object. The browser adds the execution context's id to it.
  using EventHandler = std::function<void(bindings::WorldId world, std::string_view method, std::string params)>;
  using ResultHandler = std::move_only_function<void(CommandResult)>;

  // Each object id that it gives out starts with `document_id` and a dot, and holds the object's world.
  Agent(web::Window& window, bindings::WindowRealm& main_realm, uint32_t document_id, EventHandler on_event);
  // For a worker, whose ids start the same way.
  Agent(bindings::Realm& main_realm, uint32_t document_id, EventHandler on_event);
  ~Agent();

  // `world` is that of the command's execution context, if it names no object. `on_result` may run at once or in a
  // later task, and is dropped if the agent goes first. An unknown method is error -32601, and bad parameters -32602.
  void Dispatch(std::string_view method, std::string_view params, bindings::WorldId world, ResultHandler on_result);

  // For Page.addScriptToEvaluateOnNewDocument. An exception is reported as a page's own would be.
  void RunScript(bindings::WorldId world, std::string_view source);

  // A global function that reports its argument, in one world or in all. Adding one again does nothing.
  void AddBinding(const std::string& name, std::optional<bindings::WorldId> world);
  void ReportFileChooser(dom::Element& input);

  // Whether Runtime.consoleAPICalled and Runtime.exceptionThrown are wanted.
  void SetReportsEvents(bool reports);

 private:
  class State;

  std::unique_ptr<State> state_;
};

}  // namespace bulkhead::inspector

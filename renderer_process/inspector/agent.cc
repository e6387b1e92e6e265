#include "renderer_process/inspector/agent.h"

#include <boost/json/parse.hpp>
#include <utility>

#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/inspector/dom_domain.h"
#include "renderer_process/inspector/runtime_domain.h"
#include "renderer_process/web/window.h"

namespace bulkhead::inspector {

class Agent::State {
 public:
  State(web::Window& window, bindings::Realm& main_realm, uint32_t document_id, EventHandler on_event)
      : window_(&window),
        objects_(document_id),
        runtime_(main_realm, objects_, std::move(on_event)),
        dom_(objects_, document_id) {}

  // Its context is made only when a command runs script in it.
  bindings::Realm& RealmOf(bindings::WorldId world) { return bindings::Realm::For(*window_, world); }
  RuntimeDomain& Runtime() { return runtime_; }

  void Dispatch(std::string_view method, const json::object& params, bindings::Realm& realm, Reply reply) {
    const auto run = [&]<typename Domain, typename Params>(
                         Domain& domain, void (Domain::*command)(bindings::Realm&, const Params&, Reply)) {
      ParamReader reader(params);
      const Params typed = Params::Read(reader);
      if (reader.Error()) return reply.Send(std::unexpected(*reader.Error()));
      const v8::HandleScope handles(realm.Isolate());
      (domain.*command)(realm, typed, std::move(reply));
    };
    if (method == "Runtime.evaluate") return run(runtime_, &RuntimeDomain::Evaluate);
    if (method == "Runtime.callFunctionOn") return run(runtime_, &RuntimeDomain::CallFunctionOn);
    if (method == "Runtime.awaitPromise") return run(runtime_, &RuntimeDomain::AwaitPromise);
    if (method == "Runtime.getProperties") return run(runtime_, &RuntimeDomain::GetProperties);
    if (method == "Runtime.releaseObject") return run(runtime_, &RuntimeDomain::ReleaseObject);
    if (method == "Runtime.releaseObjectGroup") return run(runtime_, &RuntimeDomain::ReleaseObjectGroup);
    if (method == "DOM.describeNode") return run(dom_, &DomDomain::DescribeNode);
    if (method == "DOM.getFrameOwner") return run(dom_, &DomDomain::GetFrameOwner);
    if (method == "DOM.resolveNode") return run(dom_, &DomDomain::ResolveNode);
    reply.Send(std::unexpected(ProtocolError{-32601, "'" + std::string(method) + "' wasn't found"}));
  }

 private:
  Persistent<web::Window> window_;
  ObjectTable objects_;
  RuntimeDomain runtime_;
  DomDomain dom_;
};

Agent::Agent(web::Window& window, bindings::WindowRealm& main_realm, uint32_t document_id, EventHandler on_event)
    : state_(std::make_unique<State>(window, main_realm.GetRealm(), document_id, std::move(on_event))) {}

Agent::~Agent() = default;

void Agent::Dispatch(std::string_view method, std::string_view params, bindings::WorldId world,
                     ResultHandler on_result) {
  Reply reply(std::move(on_result));
  json::parse_options options;
  options.max_depth = 1000;
  options.numbers = json::number_precision::precise;
  options.allow_invalid_utf16 = true;
  boost::system::error_code error;
  const json::value parsed = json::parse(params.empty() ? "{}" : params, error, {}, options);
  if (!parsed.is_object()) return reply.Send(std::unexpected(InvalidParams("they are not a JSON object")));
  state_->Dispatch(method, parsed.get_object(), state_->RealmOf(world), std::move(reply));
}

void Agent::RunScript(bindings::WorldId world, std::string_view source) {
  // Clients register an empty script just to get their world, which must not cost a context.
  if (!source.empty()) bindings::RunClassicScript(state_->RealmOf(world), {.source = DomString::FromUtf8(source)});
}

void Agent::SetReportsEvents(bool reports) { state_->Runtime().SetReportsEvents(reports); }

}  // namespace bulkhead::inspector

#include "renderer_process/inspector/agent.h"

#include <boost/json/parse.hpp>
#include <map>
#include <utility>
#include <vector>

#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/locale_settings.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/inspector/accessibility_domain.h"
#include "renderer_process/inspector/dom_domain.h"
#include "renderer_process/inspector/layout_commands.h"
#include "renderer_process/inspector/metrics.h"
#include "renderer_process/inspector/node_commands.h"
#include "renderer_process/inspector/runtime_domain.h"
#include "renderer_process/web/window.h"

namespace bulkhead::inspector {

class Agent::State {
 public:
  State(web::GlobalScope& global, bindings::Realm& main_realm, uint32_t document_id, EventHandler on_event)
      : global_(&global),
        objects_(document_id),
        runtime_(main_realm, objects_, std::move(on_event)),
        dom_(objects_, document_id) {}

  // Its context is made only when a command runs script in it.
  bindings::Realm& RealmOf(bindings::WorldId world) {
    bindings::Realm& realm = bindings::Realm::For(*global_, world);
    for (size_t& next = bindings_seen_[world]; next < bindings_.size(); ++next) {
      if (bindings_[next].second.value_or(world) == world) RuntimeDomain::InstallBinding(realm, bindings_[next].first);
    }
    return realm;
  }

  void AddBinding(const std::string& name, std::optional<bindings::WorldId> world) {
    if (std::ranges::contains(bindings_, std::pair(name, world))) return;
    bindings_.emplace_back(name, world);
    RealmOf(bindings::WorldId::kMain);
  }

  DomDomain& Dom() { return dom_; }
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
    if (method == "Runtime.addBinding") return run(runtime_, &RuntimeDomain::AddBinding);
    if (method == "DOM.setFileInputFiles") return run(dom_, &DomDomain::SetFileInputFiles);
    if (method == "Page.getLayoutMetrics") return reply.Send(GetLayoutMetrics(GetDocument()));
    if (method == "Runtime.getHeapUsage") return reply.Send(GetHeapUsage());
    if (method == "HeapProfiler.collectGarbage") return reply.Send(CollectGarbage());
    if (method == "Performance.getMetrics") return reply.Send(GetMetrics(static_cast<web::Window&>(*global_)));
    if (method == "Accessibility.getFullAXTree") return reply.Send(GetFullAxTree(dom_, GetDocument()));

    const v8::HandleScope handles(realm.Isolate());
    ParamReader reader(params);
    const auto on_node = [&](auto command) {
      const DomDomain::NodeReference reference = DomDomain::NodeReference::Read(reader);
      reply.Send(reader.Error() ? std::unexpected(*reader.Error())
                                : dom_.Find(realm, reference).and_then([&](dom::Node* node) -> Outcome<> {
                                    return command(*node);
                                  }));
    };
    if (method == "DOM.getDocument") {
      const int64_t depth = params.contains("depth") ? DomDomain::DescribeNodeParams::Read(reader).depth : 2;
      return reply.Send(reader.Error() ? Outcome<>(std::unexpected(*reader.Error()))
                                       : json::object{{"root", dom_.Describe(GetDocument(), depth)}});
    }
    if (method == "DOM.requestNode")
      return on_node([&](dom::Node& node) { return json::object{{"nodeId", dom_.BackendIdOf(node)}}; });
    if (method == "DOM.querySelector" || method == "DOM.querySelectorAll") {
      const auto selector = reader.Required<std::string_view>("selector");
      return on_node(
          [&](dom::Node& node) { return QuerySelectorUnder(dom_, node, selector, method.ends_with("All")); });
    }
    if (method == "DOM.getOuterHTML") return on_node(GetOuterHtml);
    if (method == "DOM.getAttributes") return on_node(GetAttributes);
    if (method == "DOM.focus") return on_node(FocusNode);
    if (method == "DOM.getContentQuads") return on_node(GetContentQuads);
    if (method == "DOM.getBoxModel") return on_node(GetBoxModel);
    if (method == "DOM.scrollIntoViewIfNeeded") return on_node(ScrollIntoViewIfNeeded);
    if (method == "Accessibility.queryAXTree") {
      const AxQuery query = {reader.Optional<std::string_view>("accessibleName"),
                             reader.Optional<std::string_view>("role")};
      return on_node([&](dom::Node& node) { return QueryAxTree(dom_, node, query); });
    }
    if (method == "Emulation.setTimezoneOverride") {
      const std::string zone(reader.Required<std::string_view>("timezoneId"));
      if (zone.empty() || bindings::IsTimeZone(zone)) return reply.Send(json::object());
      return reply.Send(std::unexpected(ProtocolError{-32602, "Invalid timezone ID: " + zone}));
    }
    reply.Send(std::unexpected(ProtocolError{-32601, "'" + std::string(method) + "' wasn't found"}));
  }

 private:
  // The browser sends a worker only the Runtime domain.
  dom::Document& GetDocument() const { return static_cast<web::Window&>(*global_).GetDocument(); }

  Persistent<web::GlobalScope> global_;
  ObjectTable objects_;
  RuntimeDomain runtime_;
  DomDomain dom_;
  // An isolated world gets them only when it is used.
  std::vector<std::pair<std::string, std::optional<bindings::WorldId>>> bindings_;
  std::map<bindings::WorldId, size_t> bindings_seen_;
};

Agent::Agent(web::Window& window, bindings::WindowRealm& main_realm, uint32_t document_id, EventHandler on_event)
    : state_(std::make_unique<State>(window, main_realm.GetRealm(), document_id, std::move(on_event))) {}

Agent::Agent(bindings::Realm& main_realm, uint32_t document_id, EventHandler on_event)
    : state_(std::make_unique<State>(main_realm.Global(), main_realm, document_id, std::move(on_event))) {}

Agent::~Agent() = default;

void Agent::Dispatch(std::string_view method, std::string_view params, bindings::WorldId world,
                     ResultHandler on_result) {
  const bindings::EvalPermit permit;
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

void Agent::AddBinding(const std::string& name, std::optional<bindings::WorldId> world) {
  state_->AddBinding(name, world);
}

void Agent::ReportFileChooser(dom::Element& input) {
  state_->Runtime().Emit(state_->RealmOf(bindings::WorldId::kMain), "Page.fileChooserOpened",
                         {{"mode", input.Has("multiple"_name) ? "selectMultiple" : "selectSingle"},
                          {"backendNodeId", state_->Dom().BackendIdOf(input)}});
}

void Agent::SetReportsEvents(bool reports) { state_->Runtime().SetReportsEvents(reports); }

}  // namespace bulkhead::inspector

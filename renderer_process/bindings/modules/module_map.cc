#include "renderer_process/bindings/modules/module_map.h"

#include <unordered_set>

#include "base/check.h"
#include "base/http/mime_type.h"
#include "renderer_process/bindings/modules/import_map_parser.h"
#include "renderer_process/bindings/modules/modules.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

// Why a response is not a module of that type, or nothing. Unlike a classic script, a module must have the right type.
std::optional<std::string> ObjectionToModule(const loader::FetchResult& result, ModuleType type) {
  if (!result) return result.error();
  if (!result->IsOk()) return "status " + std::to_string(result->status);
  const std::string& given = result->mime_type;
  if (result->body.size() > DomString::kMaxLength) return "it is too long";
  if (type == ModuleType::kJson  ? IsJsonMimeType(given)
      : type == ModuleType::kCss ? given == "text/css"
                                 : IsJavaScriptMimeType(given))
    return std::nullopt;
  return "its type is '" + given + "'";
}

loader::Request RequestForModule(const ModuleKey& key, loader::Request request) {
  request.url = key.url;
  request.mode = loader::RequestMode::kCors;
  request.destination = key.type == ModuleType::kCss ? loader::Destination::kStyle : loader::Destination::kScript;
  if (key.type == ModuleType::kJson) request.headers.Append("Accept", "application/json,*/*;q=0.5");
  return request;
}

}  // namespace

// One request for a module and all that it imports. All its fetches run at once.
struct ModuleMap::Graph final : GcObject {
  explicit Graph(GraphCallback callback) : done(std::move(callback)) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(root); }

  GraphCallback done;  // Null once the outcome is known.
  Member<ModuleRecord> root;
  std::unordered_set<const ModuleRecord*> visited;
  size_t awaited = 0;
};

dom::ModuleHost& ModulesOf(web::GlobalScope& global) { return ModuleMap::Of(Realm::For(global, WorldId::kMain)); }

ModuleMap& ModuleMap::Of(Realm& realm) {
  if (!realm.Modules()) realm.Modules() = Make<ModuleMap>(realm);
  return static_cast<ModuleMap&>(*realm.Modules());
}

void ModuleMap::Trace(Visitor* visitor) const {
  visitor->Trace(realm_);
  for (const auto& [key, entry] : entries_) {
    visitor->Trace(entry.record);
    for (const Edge& edge : entry.waiting) {
      visitor->Trace(edge.graph);
      visitor->Trace(edge.importer);
    }
  }
  for (const auto& [hash, record] : by_identity_) visitor->Trace(record);
}

void ModuleMap::FetchGraph(const loader::Request& request, GraphCallback done) {
  FetchGraph(ModuleKey{request.url}, request, std::move(done));
}

void ModuleMap::FetchGraph(const ModuleKey& key, const loader::Request& request, GraphCallback done) {
  if (realm_->IsDetached()) return;
  const Edge edge = {Make<Graph>(std::move(done))};
  if (!Await(key, request, edge)) Follow(edge, EntryFor(key).record.Get());
}

void ModuleMap::FetchImportsOf(const dom::ClassicScript& script, bool is_inline, loader::CredentialsMode credentials,
                               GraphCallback done) {
  if (realm_->IsDetached()) return;
  dom::ClassicScript source = script;
  source.credentials = credentials;
  ModuleRecord& record = ModuleRecord::Compile(*realm_, source, ModuleType::kJavaScript);
  if (!is_inline) EntryFor({record.BaseUrl()}).record = &record;
  Follow({Make<Graph>(std::move(done))}, &record);
}

void ModuleMap::RegisterImportMap(const DomString& json) { ParseImportMap(*realm_, json, import_map_); }

void ModuleMap::Remember(ModuleRecord& record) { by_identity_.emplace(record.Module()->GetIdentityHash(), &record); }

ModuleRecord& ModuleMap::RecordOf(v8::Local<v8::Module> module) const {
  const auto [first, last] = by_identity_.equal_range(module->GetIdentityHash());
  const auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second->Module() == module; });
  CHECK(found != last);
  return *found->second;
}

// False if the module has already arrived, or failed to. https://html.spec.whatwg.org/#fetch-a-single-module-script
bool ModuleMap::Await(const ModuleKey& key, const loader::Request& options, const Edge& edge) {
  const bool is_new = !entries_.contains({key.url.Href(), key.type});
  Entry& entry = EntryFor(key);
  if (is_new) {
    auto on_done = [self = Persistent(this), key, options](const loader::FetchResult& result) {
      self->DidFetch(key, options, result);
    };
    entry.fetch =
        realm_->Global().Client()->Fetcher().Start(RequestForModule(key, options), {.on_done = std::move(on_done)});
  }
  if (!entry.fetch) return false;
  entry.waiting.push_back(edge);
  ++edge.graph->awaited;
  return true;
}

void ModuleMap::DidFetch(const ModuleKey& key, const loader::Request& options, const loader::FetchResult& result) {
  if (realm_->IsDetached()) return;
  Entry& entry = EntryFor(key);
  // It owns the arguments.
  const std::unique_ptr<loader::FetchHandle> fetch = std::move(entry.fetch);
  if (const std::optional<std::string> objection = ObjectionToModule(result, key.type)) {
    realm_->Global().GetConsole().Print(web::ConsoleLevel::kWarning,
                                        "Failed to load the module " + key.url.Href() + ": " + *objection);
  } else {
    const Url& url = result->redirected ? result->url : key.url;
    const dom::ClassicScript source = {
        .source = web::DecodeScriptSource(result->body),
        .url = url.Href(),
        .nonce = options.metadata.nonce,
        .credentials = options.credentials,
        .referrer_policy = ReferrerPolicyOf(result->headers).or_else([&] { return options.referrer_policy; })};
    entry.record = &ModuleRecord::Compile(*realm_, source, key.type);
  }
  for (const Edge& edge : entry.waiting) {
    --edge.graph->awaited;
    Follow(edge, entry.record.Get());
  }
  entry.waiting = {};
}

// Takes `record` into the graph, and then all that it imports. It runs no script.
// https://html.spec.whatwg.org/#fetch-the-descendants-of-and-link-a-module-script
void ModuleMap::Follow(const Edge& edge, ModuleRecord* record) {
  Graph& graph = *edge.graph;
  if (!graph.done) return;
  (edge.importer ? edge.importer->Imports()[edge.index].record : graph.root) = record;

  std::vector<ModuleRecord*> arrived = {record};
  while (!arrived.empty() && arrived.back()) {
    ModuleRecord& importer = *arrived.back();
    arrived.pop_back();
    if (importer.IsLinked() || !graph.visited.insert(&importer).second) continue;
    for (size_t index = 0; index < importer.Imports().size(); ++index) {
      ModuleRecord::Import& import = importer.Imports()[index];
      if (Await(import.key, importer.RequestForImports(), {&graph, &importer, index})) continue;
      import.record = EntryFor(import.key).record;
      arrived.push_back(import.record.Get());
    }
  }
  const bool failed = !arrived.empty();
  if (!failed && graph.awaited > 0) return;

  auto finish = [root = Persistent<ModuleRecord>(failed ? nullptr : graph.root.Get()),
                 done = std::exchange(graph.done, nullptr)] mutable {
    if (root) root->Link();
    done(root.Get());
  };
  realm_->Global().Tasks().Post(scheduler::TaskSource::kNetworking, std::move(finish));
}

}  // namespace bulkhead::bindings

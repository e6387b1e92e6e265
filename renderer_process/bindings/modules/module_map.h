#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "renderer_process/bindings/modules/import_map.h"
#include "renderer_process/bindings/modules/module_record.h"

namespace bulkhead::bindings {

// The modules of one realm, each fetched and compiled once. https://html.spec.whatwg.org/#module-map
class ModuleMap final : public GcObject, public dom::ModuleHost {
 public:
  static ModuleMap& Of(Realm& realm);

  explicit ModuleMap(Realm& realm) : realm_(&realm) {}
  void Trace(Visitor* visitor) const override;

  void FetchGraph(const loader::Request& request, GraphCallback done) override;
  void FetchGraph(const ModuleKey& key, const loader::Request& request, GraphCallback done);
  void FetchImportsOf(const dom::ClassicScript& script, bool is_inline, loader::CredentialsMode credentials,
                      GraphCallback done) override;
  void RegisterImportMap(const DomString& json) override;

  ImportMap& GetImportMap() { return import_map_; }

  // V8's callbacks know only its own module, which must have been remembered.
  void Remember(ModuleRecord& record);
  ModuleRecord& RecordOf(v8::Local<v8::Module> module) const;

 private:
  struct Graph;

  // A module that a graph needs: its root if `importer` is null, and otherwise one of that module's imports.
  struct Edge {
    Member<Graph> graph;
    Member<ModuleRecord> importer = nullptr;
    size_t index = 0;
  };

  struct Entry {
    Member<ModuleRecord> record;  // Null while it is being fetched, and for good if that fails.
    std::unique_ptr<loader::FetchHandle> fetch;
    std::vector<Edge> waiting;
  };

  Entry& EntryFor(const ModuleKey& key) { return entries_[{key.url.Href(), key.type}]; }
  bool Await(const ModuleKey& key, const loader::Request& options, const Edge& edge);
  void DidFetch(const ModuleKey& key, const loader::Request& options, const loader::FetchResult& result);
  void Follow(const Edge& edge, ModuleRecord* record);

  Member<Realm> realm_;
  ImportMap import_map_;
  std::map<std::pair<std::string, ModuleType>, Entry> entries_;
  std::unordered_multimap<int, Member<ModuleRecord>> by_identity_;
};

}  // namespace bulkhead::bindings

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "renderer_process/dom/node.h"
#include "renderer_process/inspector/remote_object.h"

namespace bulkhead::inspector {

// The commands that take a node from one world to another: https://chromedevtools.github.io/devtools-protocol/tot/DOM/
// A node's "nodeId" is its "backendNodeId". No events tell of changes to the tree.
class DomDomain {
 public:
  // One of these names a node.
  struct NodeReference {
    static NodeReference Read(ParamReader& params);
    std::optional<int64_t> node_id;
    std::optional<int64_t> backend_id;
    std::optional<std::string_view> object_id;
    std::optional<int64_t> owner_of;  // The browser names an <iframe> by its frame.
  };
  struct DescribeNodeParams {
    static DescribeNodeParams Read(ParamReader& params);
    NodeReference node;
    int64_t depth;
  };
  struct ResolveNodeParams {
    static ResolveNodeParams Read(ParamReader& params) {
      return {NodeReference::Read(params), WrapOptions::Read(params)};
    }
    NodeReference node;
    WrapOptions wrap;
  };

  struct SetFilesParams {
    static SetFilesParams Read(ParamReader& params) {
      return {NodeReference::Read(params), params.Required<const json::array*>("files")};
    }
    NodeReference node;
    const json::array* files;  // The browser has put their contents in place of their paths.
  };

  DomDomain(ObjectTable& objects, uint32_t document_id);

  void DescribeNode(bindings::Realm& realm, const DescribeNodeParams& params, Reply reply);
  void GetFrameOwner(bindings::Realm& realm, const NodeReference& owner, Reply reply);
  void ResolveNode(bindings::Realm& realm, const ResolveNodeParams& params, Reply reply);

  void SetFileInputFiles(bindings::Realm& realm, const SetFilesParams& params, Reply reply);

  Outcome<dom::Node*> Find(bindings::Realm& realm, const NodeReference& reference) const;
  int64_t BackendIdOf(dom::Node& node);
  json::object Describe(dom::Node& node, int64_t depth);

 private:
  ObjectTable& objects_;
  // An id does not keep its node alive. A dead node's address may come back, so `ids_` is checked against `nodes_`.
  std::unordered_map<int64_t, WeakPersistent<dom::Node>> nodes_;
  std::unordered_map<const dom::Node*, int64_t> ids_;
  int64_t last_id_;
};

}  // namespace bulkhead::inspector

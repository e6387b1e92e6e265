#include "renderer_process/inspector/dom_domain.h"

#include <algorithm>
#include <utility>

#include "base/base64.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/window.h"

namespace bulkhead::inspector {
namespace {

// Below it, a node has its "childNodeCount" but no "children", so that no tree can overflow the stack.
constexpr int64_t kMaxDescribedDepth = 100;
// Each document's ids start this far apart, so that one from an earlier document finds no node.
constexpr int64_t kIdsPerDocument = proto::NODE_IDS_PER_DOCUMENT;

bool IsBlankText(const dom::Node& node) {
  const auto* text = dom::As<dom::Text>(&node);
  return text && TrimAsciiWhitespace(text->Data().View()).empty();
}

// That of the frame which the element holds, or whose root element it is. 0 for any other.
uint32_t FrameIdOf(const dom::Element& element) {
  if (const auto* owner = dom::As<html::NavigableContainer>(&element)) return owner->ContentFrameId();
  const web::Window* window =
      element.Parent() == &element.NodeDocument() ? web::Window::Of(element.NodeDocument()) : nullptr;
  return window ? window->Frame().Id() : 0;
}

}  // namespace

DomDomain::NodeReference DomDomain::NodeReference::Read(ParamReader& params) {
  return {params.Optional<int64_t>("nodeId"), params.Optional<int64_t>("backendNodeId"),
          params.Optional<std::string_view>("objectId"), params.Optional<int64_t>("ownerOf")};
}

DomDomain::DescribeNodeParams DomDomain::DescribeNodeParams::Read(ParamReader& params) {
  const int64_t depth = params.Optional<int64_t>("depth").value_or(0);
  return {NodeReference::Read(params), depth < 0 ? kMaxDescribedDepth : std::min(depth, kMaxDescribedDepth)};
}

DomDomain::DomDomain(ObjectTable& objects, uint32_t document_id)
    : objects_(objects), last_id_(document_id * kIdsPerDocument) {}

void DomDomain::DescribeNode(bindings::Realm& realm, const DescribeNodeParams& params, Reply reply) {
  reply.Send(Find(realm, params.node).transform([&](dom::Node* node) {
    return json::object{{"node", Describe(*node, params.depth)}};
  }));
}

void DomDomain::ResolveNode(bindings::Realm& realm, const ResolveNodeParams& params, Reply reply) {
  const Outcome<dom::Node*> node = Find(realm, params.node);
  if (!node) return reply.Send(std::unexpected(node.error()));
  const bindings::RealmScope scope(realm);
  const v8::Local<v8::Object> wrapper = bindings::Wrap(realm.Isolate(), **node);
  if (wrapper.IsEmpty()) return reply.Send(Refuse("Execution was terminated"));
  reply.Send(json::object{{"object", *ToRemoteObject(objects_, realm, wrapper, {.group = params.wrap.group})}});
}

void DomDomain::GetFrameOwner(bindings::Realm& realm, const NodeReference& owner, Reply reply) {
  reply.Send(Find(realm, owner).transform([this](dom::Node* node) {
    return json::object{{"backendNodeId", BackendIdOf(*node)}};
  }));
}

void DomDomain::SetFileInputFiles(bindings::Realm& realm, const SetFilesParams& params, Reply reply) {
  const Outcome<dom::Node*> node = Find(realm, params.node);
  if (!node) return reply.Send(std::unexpected(node.error()));
  auto* input = dom::As<html::HtmlInputElement>(*node);
  if (!input || input->GetType() != html::InputType::kFile)
    return reply.Send(Refuse("Node is not a file input element"));
  auto* list = Make<html::FileList>();
  for (const json::value& given : *params.files) {
    const auto& contents =
        *Make<web::Blob>(ForgivingBase64Decode(given.at("bytes").get_string()).value(), given.at("type").get_string());
    auto* file = Make<web::File>(contents, std::string(given.at("name").get_string()),
                                 given.at("lastModified").to_number<double>());
    list->files.push_back({file, file->Name(), file->Type(), file->Bytes()});
  }
  input->SetFiles(list);
  input->FireEvent("input"_name, {.bubbles = true, .composed = true});
  input->FireEvent("change"_name, {.bubbles = true});
  reply.Send(json::object());
}

Outcome<dom::Node*> DomDomain::Find(bindings::Realm& realm, const NodeReference& reference) const {
  if (reference.owner_of) {
    for (const Member<web::BrowsingContext>& child : static_cast<web::Window&>(realm.Global()).Frame().Children()) {
      if (child->Id() == *reference.owner_of) return child->Owner();
    }
    return Refuse("Frame with the given id was not found.");
  }
  if (reference.node_id || reference.backend_id) {
    const auto found = nodes_.find(reference.node_id ? *reference.node_id : *reference.backend_id);
    if (found == nodes_.end() || !found->second)
      return Refuse(reference.node_id ? "Could not find node with given id" : "No node with given id found");
    return found->second.Get();
  }
  if (!reference.object_id) return Refuse("Either nodeId, backendNodeId or objectId must be specified");
  return objects_.Find(*reference.object_id).and_then([](const ObjectTable::Handle& handle) -> Outcome<dom::Node*> {
    if (auto* node = bindings::TryUnwrapAs<dom::Node>(handle.realm->Isolate(), handle.value)) return node;
    return Refuse("Object id doesn't reference a Node");
  });
}

int64_t DomDomain::BackendIdOf(dom::Node& node) {
  int64_t& id = ids_[&node];
  if (id == 0 || nodes_[id] != &node) {
    nodes_.erase(id);
    id = ++last_id_;
    nodes_[id] = &node;
  }
  return id;
}

json::object DomDomain::Describe(dom::Node& node, int64_t depth) {
  const auto* element = dom::As<dom::Element>(&node);
  json::object description{{"nodeId", BackendIdOf(node)},
                           {"backendNodeId", BackendIdOf(node)},
                           {"nodeType", node.TypeNumber()},
                           {"nodeName", node.NodeName().ToUtf8()},
                           {"localName", element ? element->LocalName().ToUtf8() : ""},
                           {"nodeValue", node.NodeValue().value_or(DomString()).ToUtf8()}};
  if (element) {
    json::array attributes;
    for (const dom::Attribute& attribute : element->Attributes()) {
      attributes.emplace_back(attribute.name.ToUtf8());
      attributes.emplace_back(attribute.value.ToUtf8());
    }
    description["attributes"] = std::move(attributes);
    if (const uint32_t frame_id = FrameIdOf(*element)) description["frameId"] = frame_id;
  } else if (const auto* document = dom::As<dom::Document>(&node)) {
    description["documentURL"] = document->UrlString();
    description["baseURL"] = document->BaseUrl().Href();
  } else if (!node.IsDocumentFragment()) {
    return description;
  }

  json::array children;
  int64_t count = 0;
  for (dom::Node* child = node.FirstChild(); child; child = child->NextSibling()) {
    if (IsBlankText(*child)) continue;
    ++count;
    if (depth > 0) children.push_back(Describe(*child, depth - 1));
  }
  description["childNodeCount"] = count;
  if (depth > 0) description["children"] = std::move(children);
  return description;
}

}  // namespace bulkhead::inspector

// https://dom.spec.whatwg.org/#nodes
#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/css/selector_query.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/mutation_observer.h"
#include "renderer_process/dom/namespace_lookup.h"
#include "renderer_process/dom/parent_node.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::bindings {

struct GetRootNodeOptions {
  bool composed = false;
};

bool FromV8(CallSite& site, Value value, GetRootNodeOptions& out) {
  return Dictionary(site, value).Read("composed", out.composed).Ok();
}

bool FromV8(CallSite& site, Value value, dom::MutationObserverInit& out) {
  return Dictionary(site, value)
      .Read("attributeFilter", out.attribute_filter)
      .Read("attributeOldValue", out.attribute_old_value)
      .Read("attributes", out.attributes)
      .Read("characterData", out.character_data)
      .Read("characterDataOldValue", out.character_data_old_value)
      .Read("childList", out.child_list)
      .Read("subtree", out.subtree)
      .Ok();
}

namespace {

using dom::CharacterData;
using dom::MutationObserver;
using dom::MutationRecord;
using dom::Node;

template <typename T>
T& NewCharacterData(web::ScriptRealm& realm, std::optional<DomString> data) {
  return *Make<T>(realm.GetDocument(), std::move(data).value_or(DomString()));
}

Node& GetRootNode(Node& node, const GetRootNodeOptions& options) {
  return options.composed ? dom::ShadowIncludingRoot(node) : node.Root();
}

dom::DocumentFragment& NewFragment(web::ScriptRealm& realm) { return realm.GetDocument().CreateDocumentFragment(); }

DomResult<void> MoveBefore(Node& parent, Node& node, Node* before) {
  return dom::TreeMutation::Move(node, parent, before);
}

constexpr MemberSpec kParentNodeMembers[] = {
    Readonly<dom::Children>("children"),
    Readonly<&Node::FirstElementChild>("firstElementChild"),
    Readonly<&Node::LastElementChild>("lastElementChild"),
    Readonly<dom::ChildElementCount>("childElementCount"),
    Variadic<dom::Prepend>("prepend", kUnscopable),
    Variadic<dom::Append>("append", kUnscopable),
    Variadic<dom::ReplaceChildren>("replaceChildren", kUnscopable),
    Method<MoveBefore>("moveBefore"),
    Method<css::QuerySelector>("querySelector"),
    Method<css::QuerySelectorAll>("querySelectorAll"),
};

constexpr MemberSpec kChildNodeMembers[] = {
    Variadic<dom::Before>("before", kUnscopable),
    Variadic<dom::After>("after", kUnscopable),
    Variadic<dom::ReplaceWith>("replaceWith", kUnscopable),
    Method<&Node::Remove>("remove", kUnscopable),
};

constexpr MemberSpec kElementSiblingMembers[] = {
    Readonly<&Node::PreviousElementSibling>("previousElementSibling"),
    Readonly<&Node::NextElementSibling>("nextElementSibling"),
};

constexpr MemberSpec kElementQueryMembers[] = {
    Method<dom::GetElementsByTagName>("getElementsByTagName"),
    Method<dom::GetElementsByTagNameNs>("getElementsByTagNameNS"),
    Method<dom::GetElementsByClassName>("getElementsByClassName"),
};

// clang-format off
constexpr Interface kNodeInterfaces[] = {
    {"Node", "EventTarget", kClass<Node>, {
        Constant("ELEMENT_NODE", 1),
        Constant("ATTRIBUTE_NODE", 2),
        Constant("TEXT_NODE", 3),
        Constant("CDATA_SECTION_NODE", 4),
        Constant("ENTITY_REFERENCE_NODE", 5),
        Constant("ENTITY_NODE", 6),
        Constant("PROCESSING_INSTRUCTION_NODE", 7),
        Constant("COMMENT_NODE", 8),
        Constant("DOCUMENT_NODE", 9),
        Constant("DOCUMENT_TYPE_NODE", 10),
        Constant("DOCUMENT_FRAGMENT_NODE", 11),
        Constant("NOTATION_NODE", 12),
        Constant("DOCUMENT_POSITION_DISCONNECTED", 0x01),
        Constant("DOCUMENT_POSITION_PRECEDING", 0x02),
        Constant("DOCUMENT_POSITION_FOLLOWING", 0x04),
        Constant("DOCUMENT_POSITION_CONTAINS", 0x08),
        Constant("DOCUMENT_POSITION_CONTAINED_BY", 0x10),
        Constant("DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC", 0x20),
        Readonly<&Node::TypeNumber>("nodeType"),
        Readonly<GetSharedName<&Node::NodeName>>("nodeName"),
        Readonly<&Node::BaseUri>("baseURI"),
        Readonly<&Node::IsConnected>("isConnected"),
        Readonly<&Node::OwnerDocument>("ownerDocument"),
        Method<GetRootNode>("getRootNode"),
        Readonly<&Node::Parent>("parentNode"),
        Readonly<&Node::ParentElement>("parentElement"),
        Method<&Node::HasChildNodes>("hasChildNodes"),
        Readonly<&Node::ChildNodes>("childNodes"),
        Readonly<&Node::FirstChild>("firstChild"),
        Readonly<&Node::LastChild>("lastChild"),
        Readonly<&Node::PreviousSibling>("previousSibling"),
        Readonly<&Node::NextSibling>("nextSibling"),
        Attribute<&Node::NodeValue, &Node::SetNodeValue>("nodeValue"),
        Attribute<&Node::TextContent, &Node::SetTextContent>("textContent"),
        Method<&Node::Normalize>("normalize"),
        Method<&Node::CloneNode>("cloneNode"),
        Method<&Node::IsEqualNode>("isEqualNode"),
        Method<&Node::IsSameNode>("isSameNode"),
        Method<&Node::CompareDocumentPosition>("compareDocumentPosition"),
        Method<&Node::Contains>("contains"),
        Method<dom::LookupPrefix>("lookupPrefix"),
        Method<dom::LookupNamespaceUri>("lookupNamespaceURI"),
        Method<dom::IsDefaultNamespace>("isDefaultNamespace"),
        Method<&Node::InsertBefore>("insertBefore"),
        Method<&Node::AppendChild>("appendChild"),
        Method<&Node::ReplaceChild>("replaceChild"),
        Method<&Node::RemoveChild>("removeChild"),
    }},
    {"CharacterData", "Node", kClass<CharacterData>, {
        Attribute<&CharacterData::Data, &CharacterData::SetData>("data", kNullIsEmpty),
        Readonly<&CharacterData::Length>("length"),
        Method<&CharacterData::SubstringData>("substringData"),
        Method<&CharacterData::AppendData>("appendData"),
        Method<&CharacterData::InsertData>("insertData"),
        Method<&CharacterData::DeleteData>("deleteData"),
        Method<&CharacterData::ReplaceData>("replaceData"),
        Includes(kChildNodeMembers),
        Includes(kElementSiblingMembers),
    }},
    {"Text", "CharacterData", kClass<dom::Text>, {
        Constructor<NewCharacterData<dom::Text>>(),
        Method<&dom::Text::SplitText>("splitText"),
        Readonly<&dom::Text::WholeText>("wholeText"),
        Special(AddSlottable),
    }},
    {"CDATASection", "Text", kClass<dom::CdataSection>, {}},
    {"Comment", "CharacterData", kClass<dom::Comment>, {Constructor<NewCharacterData<dom::Comment>>()}},
    {"ProcessingInstruction", "CharacterData", kClass<dom::ProcessingInstruction>, {
        Readonly<&dom::ProcessingInstruction::Target>("target"),
        Special(AddOwnedSheet),
    }},
    {"DocumentType", "Node", kClass<dom::DocumentType>, {
        Readonly<&dom::DocumentType::Name>("name"),
        Readonly<&dom::DocumentType::PublicId>("publicId"),
        Readonly<&dom::DocumentType::SystemId>("systemId"),
        Includes(kChildNodeMembers),
    }},
    {"DocumentFragment", "Node", kClass<dom::DocumentFragment>, {
        Constructor<NewFragment>(),
        Method<&dom::DocumentFragment::GetElementById>("getElementById"),
        Includes(kParentNodeMembers),
    }},
    {"MutationObserver", kNoParent, kClass<MutationObserver>, {
        Constructor<New<MutationObserver, MutationObserver::MutationCallback&>>(),
        Method<&MutationObserver::Observe>("observe"),
        Method<&MutationObserver::Disconnect>("disconnect"),
        Method<&MutationObserver::TakeRecords>("takeRecords"),
    }},
    {"MutationRecord", kNoParent, kClass<MutationRecord>, {
        Readonly<&MutationRecord::Type>("type"),
        Readonly<&MutationRecord::Target>("target"),
        Readonly<&MutationRecord::AddedNodes>("addedNodes"),
        Readonly<&MutationRecord::RemovedNodes>("removedNodes"),
        Readonly<&MutationRecord::PreviousSibling>("previousSibling"),
        Readonly<&MutationRecord::NextSibling>("nextSibling"),
        Readonly<&MutationRecord::AttributeName>("attributeName"),
        Readonly<&MutationRecord::AttributeNamespace>("attributeNamespace"),
        Readonly<&MutationRecord::OldValue>("oldValue"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable NodeInterfaces() { return kNodeInterfaces; }

void AddParentNode(TemplateBuilder& builder) { builder.Add(Includes(kParentNodeMembers)); }
void AddChildNode(TemplateBuilder& builder) { builder.Add(Includes(kChildNodeMembers)); }
void AddElementSiblings(TemplateBuilder& builder) { builder.Add(Includes(kElementSiblingMembers)); }
void AddElementQueries(TemplateBuilder& builder) { builder.Add(Includes(kElementQueryMembers)); }

}  // namespace bulkhead::bindings

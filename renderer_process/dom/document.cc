#include "renderer_process/dom/document.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/collections/collection_follower.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/dom_implementation.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/ranges/tree_follower.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

// Versions come from one clock for all of a thread's documents, so that a collection whose root moves to another
// document cannot meet its old version there.
uint64_t NextCollectionVersion() {
  static constinit thread_local uint64_t clock = 0;
  return ++clock;
}

bool HasId(const Element& element, const Atom& id) { return element.Id() == id; }

}  // namespace

Document::Document(DocumentInit init)
    : Node(NodeType::kDocument, nullptr),
      host_(init.host),
      is_html_(init.is_html),
      is_plain_(init.is_plain),
      content_type_(std::move(init.content_type)),
      url_(init.url ? *std::move(init.url) : Url()),
      ids_(HasId) {
  document_ = this;
  DidChangeElements(/*connected=*/true);
}

Document::~Document() = default;

std::string_view Document::InterfaceName() const {
  return is_html_ ? "HTMLDocument" : is_plain_ ? "Document" : "XMLDocument";
}

void Document::Trace(Visitor* visitor) const {
  Node::Trace(visitor);
  TraceAll(visitor, parts_);
  visitor->Trace(implementation_);
  visitor->Trace(template_document_);
  visitor->Trace(focused_element_);

  pointer_.Trace(visitor);
  visitor->Trace(target_element_);
  visitor->Trace(custom_elements_);
  TraceAll(visitor, roots_with_stale_slots_);
  TraceAll(visitor, top_layer_);
  TraceAll(visitor, followers_);
  TraceAll(visitor, collection_followers_);
}

DomString Document::NodeName() const { return "#document"; }

Node& Document::CloneSelf(Document&) const {
  Document& copy =
      NewDocument({.is_html = is_html_, .content_type = content_type_, .url = url_, .is_plain = is_plain_});
  copy.mode_ = mode_;
  copy.character_set_ = character_set_;
  return copy;
}

void Document::SetUrl(Url url) { url_ = std::move(url); }

std::optional<Url> Document::ParseUrl(DomStringView text) const {
  // The encoding matters only to a query.
  return Url::Parse(text.ToUtf8(), &BaseUrl(), text.Contains('?') ? Encoding::ForLabel(character_set_) : std::nullopt);
}

DocumentType* Document::Doctype() const {
  for (Node& child : ChildrenOf(*this)) {
    if (child.IsDocumentType()) return As<DocumentType>(&child);
  }
  return nullptr;
}

Element* Document::Body() const {
  if (!dom::IsHtml(DocumentElement(), "html"_name)) return nullptr;
  for (Element& child : ChildElementsOf(*DocumentElement())) {
    if (child.IsHtml("body"_name) || child.IsHtml("frameset"_name)) return &child;
  }
  return nullptr;
}

DomImplementation& Document::Implementation() {
  if (!implementation_) implementation_ = Make<DomImplementation>(*this);
  return *implementation_;
}

Document& Document::TemplateDocument() {
  if (!template_document_) {
    template_document_ =
        &NewDocument({.is_html = is_html_, .content_type = is_html_ ? "text/html" : "application/xml"});
    template_document_->template_document_ = template_document_;
  }
  return *template_document_;
}

DomResult<Element*> Document::CreateElement(Atom local_name, const ElementCreationOptions& options) {
  if (!IsValidElementLocalName(local_name.View())) return InvalidName(local_name);
  if (!is_html_ && content_type_ != "application/xhtml+xml") return &NewElement(local_name, Namespace::kNone);
  return &CreateElementSynchronously(*this, is_html_ ? local_name.ToAsciiLower() : local_name, options.is);
}

DomResult<Element*> Document::CreateElementNs(const Nullable<Atom>& namespace_uri, Atom qualified_name,
                                              const ElementCreationOptions& options) {
  return ValidateAndExtract(namespace_uri, qualified_name, NameKind::kElement)
      .transform([&](const QualifiedName& name) {
        if (ClassifyNamespace(name.namespace_uri) != Namespace::kHtml) return &NewElement(name);
        Element& element = CreateElementSynchronously(*this, name.local_name, options.is);
        element.CompleteName(name);
        return &element;
      });
}

DocumentFragment& Document::CreateDocumentFragment() { return *Make<DocumentFragment>(*this); }

Text& Document::CreateTextNode(DomString data) { return *Make<Text>(*this, std::move(data)); }

DomResult<CdataSection*> Document::CreateCdataSection(DomString data) {
  if (is_html_) return Fail(DomError::kNotSupported, "An HTML document has no CDATA sections.");
  if (data.View().Contains("]]>")) return Fail(DomError::kInvalidCharacter, "The data must not contain ']]>'.");
  return Make<CdataSection>(*this, std::move(data));
}

Comment& Document::CreateComment(DomString data) { return *Make<Comment>(*this, std::move(data)); }

DomResult<ProcessingInstruction*> Document::CreateProcessingInstruction(DomString target, DomString data) {
  if (!IsXmlName(target)) return InvalidName(Atom(target));
  if (data.View().Contains("?>")) return Fail(DomError::kInvalidCharacter, "The data must not contain '?>'.");
  return Make<ProcessingInstruction>(*this, std::move(target), std::move(data));
}

DomResult<Attr*> Document::CreateAttribute(Atom local_name) {
  if (!IsValidAttributeLocalName(local_name.View())) return InvalidName(local_name);
  return Make<Attr>(*this, Attribute{is_html_ ? local_name.ToAsciiLower() : local_name, {}});
}

DomResult<Attr*> Document::CreateAttributeNs(const Nullable<Atom>& namespace_uri, Atom qualified_name) {
  return ValidateAndExtract(namespace_uri, qualified_name, NameKind::kAttribute)
      .transform([&](const QualifiedName& name) {
        return Make<Attr>(*this, Attribute{qualified_name, {}, name.namespace_uri});
      });
}

DomResult<Node*> Document::ImportNode(Node& node, std::optional<bool> deep) {
  if (node.IsDocument()) return Fail(DomError::kNotSupported, "A document cannot be imported.");
  if (node.IsShadowRoot()) return Fail(DomError::kNotSupported, "A shadow root cannot be imported.");
  return &Clone(node, *this, deep.value_or(false));
}

DomResult<Node*> Document::AdoptNode(Node& node) {
  if (node.IsDocument()) return Fail(DomError::kNotSupported, "A document cannot be adopted.");
  if (node.IsShadowRoot()) return Fail(DomError::kHierarchyRequest, "A shadow root cannot be adopted.");
  if (const Attr* attr = As<Attr>(&node); attr && attr->OwnerElement()) {
    attr->OwnerElement()->RemoveAttributeNs(attr->NamespaceUri(), attr->LocalName());
  }
  // A template's contents stay with it.
  if (!node.IsDocumentFragment() || !As<DocumentFragment>(&node)->Host()) TreeMutation::Adopt(node, *this);
  return &node;
}

Element& Document::NewElement(const Atom& local_name, Namespace name_space) {
  return *Make<Element>(*this, local_name, name_space);
}

Element& Document::NewElement(const QualifiedName& name) {
  Element& element = NewElement(name.local_name, ClassifyNamespace(name.namespace_uri));
  element.CompleteName(name);
  return element;
}

Document& Document::NewDocument(DocumentInit init) const { return *Make<Document>(std::move(init)); }

void Document::SetFocusedElement(Element* element) {
  Element* previous = std::exchange(focused_element_, element).Get();
  // :focus-within changes for their ancestors.
  for (Element* changed : {previous, element}) {
    for (; changed; changed = flat_tree::ParentElement(*changed)) NotifyStateChanged(*changed);
  }
}

void Document::SetTargetElement(Element* element) {
  if (Element* previous = std::exchange(target_element_, element).Get()) NotifyStateChanged(*previous);
  if (element) NotifyStateChanged(*element);
}

void Document::EndLoadDelay() {
  if (--load_delays_ == 0) LoadDelaysEnded();
}

void Document::NotifyStateChanged(Element& element) {
  if (!element.IsConnected() || &element.NodeDocument() != this) return;
  for (DocumentObserver* observer : observers_) observer->ElementStateChanged(element);
}

void Document::NotifyContentChanged(Element& element) {
  if (!element.IsConnected()) return;
  for (DocumentObserver* observer : observers_) observer->ElementContentChanged(element);
}

void Document::NotifyEnteredFlatTree(Node& node) {
  if (!node.IsConnected()) return;
  for (DocumentObserver* observer : observers_) observer->NodeEnteredFlatTree(node);
}

void Document::NotifyLeavingFlatTree(Node& node) {
  if (!node.IsConnected()) return;
  for (DocumentObserver* observer : observers_) observer->NodeWillLeaveFlatTree(node);
}

void Document::AddFollower(TreeFollower& follower) {
  if (std::has_single_bit(followers_.size())) std::erase(followers_, nullptr);
  followers_.emplace_back(&follower);
}

void Document::RemoveFollower(TreeFollower& follower) { std::erase(followers_, &follower); }

// What was following them goes on doing so in their new document.
void Document::DidGiveUpNodes() {
  for (const WeakMember<CollectionFollower>& follower : collection_followers_) {
    if (follower) follower->Stop();
  }
  collection_followers_.clear();
  std::erase_if(followers_, [this](const WeakMember<TreeFollower>& follower) {
    if (!follower) return true;
    Document& document = follower->FollowedNode().NodeDocument();
    if (&document != this) document.AddFollower(*follower);
    return &document != this;
  });
}

void Document::SetCustomElements(CustomElementRegistry& registry) { custom_elements_ = &registry; }

bool Document::IsInTopLayer(const Element& element) const {
  return std::ranges::contains(top_layer_, &element, &Member<Element>::Get);
}

void Document::SetInTopLayer(Element& element, bool is_in) {
  if (std::erase(top_layer_, &element) == 0 && !is_in) return;
  if (is_in) top_layer_.emplace_back(&element);
  NotifyStateChanged(element);
  NotifyContentChanged(element);
}

void Document::DidChangeElements(bool connected) {
  collection_versions_[0].elements = collection_versions_[0].elements_or_attributes = NextCollectionVersion();
  if (connected) collection_versions_[1] = collection_versions_[0];
}

void Document::DidChangeAttribute(Element& element, const Atom& name) {
  switch (name.Known()) {
    case "class"_name: collection_versions_[element.IsConnected()].classes = NextCollectionVersion(); break;
    case "form"_name:
    case "href"_name:
    case "id"_name:
    case "name"_name:
    case "type"_name:
    case "for"_name:
    case "selected"_name:
    case "multiple"_name: InvalidateCollections(element.IsConnected()); break;
    default: return;
  }
  for (const WeakMember<CollectionFollower>& follower : collection_followers_) {
    if (follower) follower->DidChangeAttribute(element);
  }
}

void Document::InvalidateCollections(bool connected) {
  collection_versions_[connected].elements_or_attributes = NextCollectionVersion();
}

// The window does not hear of the loads of images and scripts.
EventTarget* Document::ParentForEvent(const Event& event) const {
  return host_ && event.Type() != "load"_name ? host_->GetWindow() : nullptr;
}

}  // namespace bulkhead::dom

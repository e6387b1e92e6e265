#include "renderer_process/dom/element.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::dom {

Atom Attribute::LocalName() const {
  if (namespace_uri.empty()) return name;
  const size_t colon = name.View().Find(':');
  return colon == DomStringView::npos ? name : Atom(name.View().Substring(colon + 1));
}

Atom Attribute::Prefix() const {
  const size_t colon = namespace_uri.empty() ? DomStringView::npos : name.View().Find(':');
  return colon == DomStringView::npos ? Atom() : Atom(name.View().Substring(0, colon));
}

Element::Element(Document& document, Atom local_name, Namespace name_space)
    : Node(NodeType::kElement, &document), namespace_(name_space), local_name_(std::move(local_name)) {}

Element::~Element() = default;

std::string_view Element::InterfaceName() const { return "Element"; }

void Element::Trace(Visitor* visitor) const {
  Node::Trace(visitor);
  if (style_data_) style_data_->Trace(visitor);
}

Nullable<Atom> Element::NamespaceUri() const {
  return namespace_ == Namespace::kOther ? RareData()->other_namespace : NullIfEmpty(dom::NamespaceUri(namespace_));
}

Nullable<Atom> Element::Prefix() const { return RareData() ? NullIfEmpty(RareData()->prefix) : Nullable<Atom>(); }

Atom Element::QualifiedName() const {
  if (!RareData() || RareData()->prefix.empty()) return local_name_;
  return Atom(Concatenate(Concatenate(RareData()->prefix.View(), ":"), local_name_.View()));
}

void Element::CompleteName(const dom::QualifiedName& name) {
  if (!name.prefix.empty()) EnsureRareData().prefix = name.prefix;
  if (namespace_ == Namespace::kOther) EnsureRareData().other_namespace = name.namespace_uri;
}

DomString Element::TagName() const {
  const Atom name = QualifiedName();
  if (!IsHtml() || !NodeDocument().IsHtmlDocument()) return name.String();
  DomString& upper_case = NodeDocument().upper_case_names_[name];
  if (upper_case.empty()) upper_case = ToAsciiUpper(name.View());
  return upper_case;
}

NamedNodeMap& Element::AttributeMap() {
  NodeRareData& rare_data = EnsureRareData();
  if (!rare_data.attribute_map) rare_data.attribute_map = Make<NamedNodeMap>(*this);
  return *rare_data.attribute_map;
}

TokenList& Element::ClassList() { return TokenListFor("class"_name); }

TokenList& Element::TokenListFor(const Atom& name) {
  std::vector<Member<TokenList>>& lists = EnsureRareData().token_lists;
  for (const Member<TokenList>& list : lists) {
    if (list->AttributeName() == name) return *list;
  }
  return *lists.emplace_back(Make<TokenList>(*this, name));
}

void Element::SetCustomState(CustomElementState state) {
  custom_state_ = state;
  if (!IsCustom()) return;
  NodeDocument().NotifyStateChanged(*this);
  CustomContextChanged();
}

bool Element::HasState(ElementState state) const {
  switch (state) {
    case ElementState::kFocus: {
      // A host has the focus of its shadow tree too.
      Element* focused = NodeDocument().FocusedElement();
      return focused && &Retarget(*focused, this) == this;
    }
    case ElementState::kFocusWithin: return flat_tree::Contains(*this, NodeDocument().FocusedElement());
    case ElementState::kFocusVisible:
      return NodeDocument().FocusedElement() == this &&
             (!NodeDocument().Pointer().was_used_last || HasState(ElementState::kReadWrite));
    case ElementState::kHover: return flat_tree::Contains(*this, NodeDocument().Pointer().Hovered());
    case ElementState::kActive: return flat_tree::Contains(*this, NodeDocument().Pointer().Pressed());

    case ElementState::kTarget: return IsConnected() && NodeDocument().TargetElement() == this;
    case ElementState::kRightToLeft: {
      // Only HTML's elements have a direction of their own.
      const Node* above = this;
      while ((above = ParentOrHost(*above)) && !(above->IsElement() && As<Element>(above)->IsHtml())) {
      }
      return above && As<Element>(above)->HasState(state);
    }
    default: return false;
  }
}

Node& Element::CloneSelf(Document& document) const {
  Element& copy = RareData() ? document.NewElement({NamespaceUri().value_or(Atom()), RareData()->prefix, local_name_})
                             : document.NewElement(local_name_, namespace_);
  const std::span<const Attribute> attributes = Attributes();
  copy.attributes_.Reserve(attributes.size());
  for (const Attribute& attribute : attributes) copy.attributes_.Append(attribute);
  copy.DidGainAttributes();
  CopyStateTo(copy);
  if (RareData() && !IsValueOf(*this).empty()) EnsureCustomData(copy).is_value = IsValueOf(*this);
  if (document.CustomElements()) TryToUpgrade(copy);
  return copy;
}

// Most elements are never asked for their classes, so they are split only then.
void Element::ParseClasses() const {
  classes_stale_ = false;
  classes_.Clear();
  const DomString* value = FindAttribute("class"_name);
  if (!value) return;
  value->View().Visit([this](auto units) {
    for (size_t start = 0, end = 0; start < units.size(); start = ++end) {
      while (end < units.size() && !IsAsciiWhitespace(units[end])) ++end;
      if (end > start) classes_.Append(Atom(units.subspan(start, end - start)));
    }
  });
}

}  // namespace bulkhead::dom

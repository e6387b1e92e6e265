#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/dom/compact_vector.h"
#include "renderer_process/dom/names.h"
#include "renderer_process/dom/node.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::dom {

class NamedNodeMap;
class TokenList;

struct Attribute {
  Atom LocalName() const;
  Atom Prefix() const;

  Atom name;  // The qualified name, which is the local name unless there is a namespace.
  DomString value;
  Atom namespace_uri = {};  // Empty for nearly all attributes.
};

// In no namespace. Null if it is absent.
inline const DomString* FindAttribute(std::span<const Attribute> attributes, const Atom& name) {
  for (const Attribute& attribute : attributes) {
    if (attribute.name == name && attribute.namespace_uri.empty()) return &attribute.value;
  }
  return nullptr;
}

// The base of what css keeps for an element: its computed, pseudo-element and inline styles.
class ElementStyleData {
 public:
  virtual ~ElementStyleData() = default;
  virtual void Trace(Visitor*) const {}
  // The text of a style attribute that has gone stale.
  virtual DomString SerializeInlineStyle() = 0;
};

// A declaration that an attribute such as bgcolor stands for, as CSS text: {"background-color", "#ff0000"}.
// https://html.spec.whatwg.org/#presentational-hints
struct PresentationalHint {
  std::string_view property;
  std::string value;
};

// What pseudo-classes ask of an element. https://html.spec.whatwg.org/#pseudo-classes
enum class ElementState : uint8_t {
  kLink,
  kChecked,
  kIndeterminate,
  kDefault,
  kDisabled,
  kEnabled,
  kRequired,
  kOptional,
  kReadWrite,  // :read-only is its opposite.
  kPlaceholderShown,
  kOpen,
  kFocus,
  kFocusWithin,

  kFocusVisible,
  kHover,
  kActive,
  kTarget,
  kModal,
  kPopoverOpen,
  kValid,
  kInvalid,
  kInRange,
  kOutOfRange,
  kUserValid,
  kUserInvalid,
  kRightToLeft,
};

// An element that waits for its definition is kNone too, and one whose constructor is running counts as kFailed.
// https://dom.spec.whatwg.org/#concept-element-custom-element-state
enum class CustomElementState : uint8_t { kNone, kFailed, kCustom };

enum class ChildChange : uint8_t { kInserted, kRemoved, kText };

// https://dom.spec.whatwg.org/#interface-element
class Element : public Node {
 public:
  // Elements are made by Document::NewElement(), which picks their class.
  Element(Document& document, Atom local_name, Namespace name_space);
  ~Element() override;

  static bool IsInstance(const Node& node) { return node.IsElement(); }
  std::string_view InterfaceName() const override;
  void Trace(Visitor* visitor) const override;

  const Atom& LocalName() const { return local_name_; }
  Namespace GetNamespace() const { return namespace_; }
  bool IsHtml() const { return namespace_ == Namespace::kHtml; }
  bool IsHtml(const Atom& local_name) const { return local_name_ == local_name && IsHtml(); }
  Nullable<Atom> NamespaceUri() const;
  Nullable<Atom> Prefix() const;
  Atom QualifiedName() const;
  // Gives a new element its prefix, and its namespace if that is kOther.
  void CompleteName(const dom::QualifiedName& name);
  DomString TagName() const;
  DomString NodeName() const override { return TagName(); }

  // Attributes as the engine reads and writes them: by exact name, in no namespace, with no validation.
  std::span<const Attribute> Attributes() const {
    if (style_stale_) UpdateStyleAttribute();
    return attributes_.Items();
  }
  const DomString* FindAttribute(const Atom& name) const {
    return dom::FindAttribute(style_stale_ && name == "style"_name ? Attributes() : attributes_.Items(), name);
  }
  bool Has(const Atom& name) const { return FindAttribute(name) != nullptr; }
  // Empty if the attribute is absent.
  DomString AttributeValue(const Atom& name) const;
  void SetAttributeValue(const Atom& name, DomString value);
  void RemoveAttributeValue(const Atom& name);
  void SetBooleanAttribute(const Atom& name, bool present);
  // Gives a new element its attributes, moving them out of `attributes`.
  void TakeAttributes(std::span<Attribute> attributes);
  bool HasSameAttributes(const Element& other) const;
  // Script sets many properties of `element.style` in a row, so the attribute's text is written only when it is read.
  // False if that cannot wait: there is no such attribute yet, or script may be watching it.
  bool LetStyleAttributeGoStale();
  bool IsStyleAttributeStale() const { return style_stale_; }

  // Empty if there is none. Neither is folded to lower case in quirks mode.
  const Atom& Id() const { return id_; }
  std::span<const Atom> Classes() const {
    if (classes_stale_) ParseClasses();
    return classes_.Items();
  }

  // Attributes as script sees them.
  bool HasAttributes() const { return !attributes_.Items().empty(); }
  std::vector<Atom> GetAttributeNames() const;
  Nullable<DomString> GetAttribute(Atom qualified_name) const;
  Nullable<DomString> GetAttributeNs(Nullable<Atom> namespace_uri, Atom local_name) const;
  bool HasAttribute(Atom qualified_name) const;
  bool HasAttributeNs(Nullable<Atom> namespace_uri, Atom local_name) const;
  DomResult<void> SetAttribute(Atom qualified_name, DomString value);
  DomResult<void> SetAttributeNs(const Nullable<Atom>& namespace_uri, Atom qualified_name, DomString value);
  void RemoveAttribute(Atom qualified_name);
  void RemoveAttributeNs(Nullable<Atom> namespace_uri, Atom local_name);
  DomResult<bool> ToggleAttribute(Atom qualified_name, std::optional<bool> force);
  NamedNodeMap& AttributeMap();
  TokenList& ClassList();
  // The one DOMTokenList over an attribute such as rel.
  TokenList& TokenListFor(const Atom& name);

  CustomElementState CustomState() const { return custom_state_; }
  void SetCustomState(CustomElementState state);
  bool IsCustom() const { return custom_state_ == CustomElementState::kCustom; }
  // It has become custom or, where the document may have custom controls, something above it has changed.
  virtual void CustomContextChanged() {}

  ElementStyleData* StyleData() const { return style_data_.get(); }
  void SetStyleData(std::unique_ptr<ElementStyleData> data) { style_data_ = std::move(data); }

  // What html tells css. Hints come from the element's own attributes, but for a table's cells, which take the
  // table's border and cellpadding, and links, which take the body's link colour.
  virtual void CollectPresentationalHints(std::vector<PresentationalHint>&) const {}
  virtual bool IsPresentationalAttribute(const Atom&) const { return false; }
  virtual bool HasState(ElementState state) const;

  Node& CloneSelf(Document& document) const override;

 protected:
  // The steps that the standards let an element add to the DOM's algorithms. Script may run only in DidConnect(), in
  // AttributeChanged(), and in ChildrenChanged() after an insertion.
  // A value is null where the attribute was, or now is, absent. Attributes in a namespace are not reported.
  virtual void AttributeChanged(const Atom&, const DomString* /*old_value*/, const DomString* /*value*/) {}
  virtual void InsertedIntoDocument() {}
  virtual void RemovedFromDocument() {}
  // https://dom.spec.whatwg.org/#concept-node-move-ext
  virtual void Moved() { InsertedIntoDocument(); }
  // https://dom.spec.whatwg.org/#concept-node-post-connection-ext, for elements that call WantTreeSteps().
  virtual void DidConnect() {}
  virtual void ChildrenChanged(ChildChange) {}
  virtual void Adopted() {}
  virtual void CopyStateTo(Element& /*copy*/) const {}
  // A template's contents, which are cloned and adopted with it.
  virtual Node* DetachedContent() const { return nullptr; }

  // Most elements have no such steps, so the DOM calls InsertedIntoDocument() to ChildrenChanged() only on request.
  void WantTreeSteps() { wants_tree_steps_ = true; }

 private:
  friend class Attr;
  friend class Document;
  friend class NamedNodeMap;
  friend class TreeMutation;
  friend Node& Clone(const Node& node, Document& document, bool deep);

  Atom AdjustNameCase(const Atom& qualified_name) const;
  std::optional<size_t> IndexOfExactName(const Atom& qualified_name) const;
  std::optional<size_t> IndexOfAttribute(const Atom& qualified_name) const;
  std::optional<size_t> IndexOfAttribute(const Atom& namespace_uri, const Atom& local_name) const;
  void AppendAttribute(Attribute attribute);
  void ChangeAttribute(size_t index, DomString value);
  void EraseAttribute(size_t index);
  void DidChangeAttribute(const Attribute& attribute, const DomString* old_value, const DomString* value);
  void DidGainAttributes();
  void UpdateIdAndClasses(const Atom& name, const DomString* value);
  void ParseClasses() const;
  void UpdateStyleAttribute() const;

  Namespace namespace_;
  CustomElementState custom_state_ : 2 = CustomElementState::kNone;
  bool wants_tree_steps_ : 1 = false;
  mutable bool classes_stale_ : 1 = false;
  mutable bool style_stale_ : 1 = false;
  Atom local_name_;
  Atom id_;
  mutable CompactVector<Attribute> attributes_;
  mutable CompactVector<Atom> classes_;
  std::unique_ptr<ElementStyleData> style_data_;
};

// Whether `node` is the HTML element of that name.
inline bool IsHtml(const Node* node, const Atom& local_name) {
  return node && node->IsElement() && static_cast<const Element*>(node)->IsHtml(local_name);
}

inline Element* Node::ParentElement() const { return As<Element>(Parent()); }

inline Element* Node::FirstElementChild() const {
  Node* child = FirstChild();
  return !child || child->IsElement() ? static_cast<Element*>(child) : child->NextElementSibling();
}

inline Element* Node::LastElementChild() const {
  Node* child = LastChild();
  return !child || child->IsElement() ? static_cast<Element*>(child) : child->PreviousElementSibling();
}

inline Element* Node::PreviousElementSibling() const {
  Node* sibling = PreviousSibling();
  while (sibling && !sibling->IsElement()) sibling = sibling->PreviousSibling();
  return static_cast<Element*>(sibling);
}

inline Element* Node::NextElementSibling() const {
  Node* sibling = NextSibling();
  while (sibling && !sibling->IsElement()) sibling = sibling->NextSibling();
  return static_cast<Element*>(sibling);
}

}  // namespace bulkhead::dom

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/url/url.h"
#include "renderer_process/dom/document_observer.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/element_map.h"
#include "renderer_process/dom/node.h"
#include "renderer_process/dom/pointer_state.h"

namespace bulkhead::dom {

class Attr;
class CdataSection;
class CollectionFollower;
class Comment;
class CustomElementRegistry;
class DocumentFragment;
class DocumentHost;
class DocumentType;
class DomImplementation;
class ProcessingInstruction;
class Text;
class TreeFollower;

enum class QuirksMode : uint8_t { kNoQuirks, kLimitedQuirks, kQuirks };

// Higher layers each keep one object on a document, which they reach in one load.
enum class DocumentSlot : uint8_t {
  kStyleEngine,
  kLayoutEngine,
  kLayoutObservers,
  kAnimations,
  kFonts,
  kSelection,
  kEditor,
  kXmlStyleSheets,
  kCount
};

struct DocumentInit {
  bool is_html = true;
  std::string content_type = "text/html";
  std::optional<Url> url = {};  // about:blank if absent.
  DocumentHost* host = nullptr;
  bool is_plain = false;  // Made by `new Document()`, and so no XMLDocument.
};

// https://dom.spec.whatwg.org/#interface-document
struct ElementCreationOptions {
  Atom is = {};
};

// This class knows no HTML. Every document that a page can see is an html::HtmlDocument.
class Document : public Node {
 public:
  explicit Document(DocumentInit init = {});
  ~Document() override;

  static bool IsInstance(const Node& node) { return node.IsDocument(); }
  std::string_view InterfaceName() const override;
  void Trace(Visitor* visitor) const override;
  DomString NodeName() const override;
  Node& CloneSelf(Document& document) const override;

  DocumentHost* Host() const { return host_; }
  // Cuts the document off from its frame: nothing loads or runs in it afterwards.
  virtual void Detach() { host_ = nullptr; }

  bool IsHtmlDocument() const { return is_html_; }
  const std::string& ContentType() const { return content_type_; }
  QuirksMode Mode() const { return mode_; }
  void SetMode(QuirksMode mode) { mode_ = mode; }
  bool InQuirksMode() const { return mode_ == QuirksMode::kQuirks; }
  std::string_view CompatMode() const { return InQuirksMode() ? "BackCompat" : "CSS1Compat"; }
  // The name of the encoding, such as "UTF-8".
  const std::string& CharacterSet() const { return character_set_; }
  void SetCharacterSet(std::string_view name) { character_set_ = name; }

  const Url& GetUrl() const { return url_; }
  virtual void SetUrl(Url url);
  std::string_view UrlString() const { return url_.Href(); }
  virtual const Url& BaseUrl() const { return url_; }
  // https://html.spec.whatwg.org/#encoding-parsing-a-url
  std::optional<Url> ParseUrl(DomStringView text) const;

  DocumentType* Doctype() const;
  Element* DocumentElement() const { return FirstElementChild(); }
  // The body or frameset element. https://html.spec.whatwg.org/#the-body-element-2
  Element* Body() const;
  Element* GetElementById(Atom id) const { return ids_.First(id, *this); }
  uint32_t CountElementsWithId(const Atom& id) const { return ids_.Count(id); }
  DomImplementation& Implementation();
  // Owns the contents of this document's templates, where nothing loads or runs.
  Document& TemplateDocument();

  DomResult<Element*> CreateElement(Atom local_name, const ElementCreationOptions& options = {});
  DomResult<Element*> CreateElementNs(const Nullable<Atom>& namespace_uri, Atom qualified_name,
                                      const ElementCreationOptions& options = {});
  DocumentFragment& CreateDocumentFragment();
  Text& CreateTextNode(DomString data);
  DomResult<CdataSection*> CreateCdataSection(DomString data);
  Comment& CreateComment(DomString data);
  DomResult<ProcessingInstruction*> CreateProcessingInstruction(DomString target, DomString data);
  DomResult<Attr*> CreateAttribute(Atom local_name);
  DomResult<Attr*> CreateAttributeNs(const Nullable<Atom>& namespace_uri, Atom qualified_name);
  DomResult<Node*> ImportNode(Node& node, std::optional<bool> deep);
  DomResult<Node*> AdoptNode(Node& node);

  // Make an element or a document of the right class, with no validation.
  virtual Element& NewElement(const Atom& local_name, Namespace name_space = Namespace::kHtml);
  Element& NewElement(const QualifiedName& name);
  virtual Document& NewDocument(DocumentInit init) const;

  Element* FocusedElement() const { return focused_element_.Get(); }
  void SetFocusedElement(Element* element);

  PointerState& Pointer() { return pointer_; }
  // The element that the URL's fragment names, for :target.
  Element* TargetElement() const { return target_element_.Get(); }
  void SetTargetElement(Element* element);

  // The load event waits until each delay is ended. https://html.spec.whatwg.org/#delay-the-load-event
  void BeginLoadDelay() { ++load_delays_; }
  void EndLoadDelay();
  bool IsLoadDelayed() const { return load_delays_ > 0; }

  GcObject* Part(DocumentSlot slot) const { return parts_[static_cast<size_t>(slot)].Get(); }
  void SetPart(DocumentSlot slot, GcObject* part) { parts_[static_cast<size_t>(slot)] = part; }

  // Observers are called in the order in which they were added. One that is also a part need never be removed.
  void AddObserver(DocumentObserver& observer) { observers_.push_back(&observer); }
  void RemoveObserver(DocumentObserver& observer) { std::erase(observers_, &observer); }
  const std::vector<DocumentObserver*>& Observers() const { return observers_; }
  void NotifyStateChanged(Element& element);
  void NotifyContentChanged(Element& element);
  void NotifyEnteredFlatTree(Node& node);
  void NotifyLeavingFlatTree(Node& node);

  // Changes whenever the members of a live collection may have. It ignores text, most attributes and, for a connected
  // root, all that happens outside the document, since a script that loops over a collection often does just that.
  uint64_t CollectionVersion(bool connected, bool reads_attributes) const {
    const CollectionVersions& versions = collection_versions_[connected];
    return reads_attributes ? versions.elements_or_attributes : versions.elements;
  }
  // The same for a collection by class name. Classes change often, and no other collection reads them.
  uint64_t ClassCollectionVersion(bool connected) const {
    return std::max(collection_versions_[connected].elements, collection_versions_[connected].classes);
  }
  // For state other than an attribute that such a collection reads.
  void InvalidateCollections(bool connected);
  std::vector<WeakMember<CollectionFollower>>& CollectionFollowers() { return collection_followers_; }

  // False until a MutationObserver watches one of this document's nodes, so that other pages pay nothing for them.
  bool MayHaveMutationObservers() const { return may_have_mutation_observers_; }
  void DidGainMutationObserver() { may_have_mutation_observers_ = true; }
  // Likewise.
  bool MayHaveShadowTrees() const { return may_have_shadow_trees_; }
  // Form-associated custom elements, which must hear of each change to their ancestors.
  bool MayHaveCustomControls() const { return may_have_custom_controls_; }
  void DidGainCustomControl() { may_have_custom_controls_ = true; }

  // Live ranges and node iterators. An entry is null once its follower has been collected.
  const std::vector<WeakMember<TreeFollower>>& Followers() const { return followers_; }
  void AddFollower(TreeFollower& follower);
  void RemoveFollower(TreeFollower& follower);

  // Null until script asks for it.
  CustomElementRegistry* CustomElements() const { return custom_elements_.Get(); }
  void SetCustomElements(CustomElementRegistry& registry);

  // Modal dialogs and showing popovers, from the bottom up. https://drafts.csswg.org/css-position-4/#top-layer
  const std::vector<Member<Element>>& TopLayer() const { return top_layer_; }
  bool IsInTopLayer(const Element& element) const;
  void SetInTopLayer(Element& element, bool is_in);

 protected:
  EventTarget* ParentForEvent(const Event& event) const override;
  virtual void LoadDelaysEnded() {}

 private:
  friend class Element;
  friend class ShadowRoot;
  friend class SlotAssignment;
  friend class TreeMutation;

  struct CollectionVersions {
    uint64_t elements = 0;
    uint64_t elements_or_attributes = 0;
    uint64_t classes = 0;
  };

  void DidGiveUpNodes();
  void DidChangeElements(bool connected);
  void DidChangeAttribute(Element& element, const Atom& name);

  DocumentHost* host_;
  bool is_html_;
  bool is_plain_;
  bool may_have_mutation_observers_ = false;
  bool may_have_shadow_trees_ = false;
  bool may_have_custom_controls_ = false;
  QuirksMode mode_ = QuirksMode::kNoQuirks;
  uint32_t load_delays_ = 0;

  std::array<CollectionVersions, 2> collection_versions_;  // Outside the document, and in it.
  std::string content_type_;
  std::string character_set_ = "UTF-8";
  Url url_;
  ElementMap ids_;
  std::unordered_map<Atom, DomString> upper_case_names_;
  std::vector<DocumentObserver*> observers_;
  std::array<Member<GcObject>, static_cast<size_t>(DocumentSlot::kCount)> parts_;
  Member<DomImplementation> implementation_;
  Member<Document> template_document_;
  Member<Element> focused_element_;

  PointerState pointer_;
  Member<Element> target_element_;
  Member<CustomElementRegistry> custom_elements_;
  std::vector<Member<ShadowRoot>> roots_with_stale_slots_;
  std::vector<Member<Element>> top_layer_;
  std::vector<WeakMember<TreeFollower>> followers_;
  std::vector<WeakMember<CollectionFollower>> collection_followers_;
};

}  // namespace bulkhead::dom

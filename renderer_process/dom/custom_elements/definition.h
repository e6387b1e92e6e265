#pragma once

#include <bitset>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// A call that a custom element is owed. https://html.spec.whatwg.org/#custom-element-reaction-queue
struct CustomElementReaction {
  enum Kind : uint8_t {
    kConnected,
    kDisconnected,
    kMoved,
    kAdopted,
    kAttributeChanged,
    kFormAssociated,
    kFormReset,
    kFormDisabled,
    kFormStateRestore,
    kUpgrade
  };

  Kind kind;
  Atom attribute = {};
  Nullable<DomString> old_value = {};
  Nullable<DomString> value = {};
  Nullable<Atom> namespace_uri = {};
  Member<Document> old_document = nullptr;
  Member<Document> new_document = nullptr;
  Member<Element> form = nullptr;
  bool is_disabled = false;
};

// What customElements.define() was given. The bindings add the class and its callbacks.
// https://html.spec.whatwg.org/#custom-element-definition
class CustomElementDefinition : public GcObject {
 public:
  void Trace(Visitor* visitor) const override { TraceAll(visitor, construction_stack); }

  bool IsAutonomous() const { return name == local_name; }

  // These report the exceptions of the script that they run.
  // Runs `new` on the class. Null if that threw, or gave anything but a fresh element of this name in `document`.
  virtual Element* Construct(Document& document) = 0;
  // Runs the constructor on the top of the construction stack. False if it threw, or gave something else.
  virtual bool ConstructInPlace(Element& element) = 0;
  virtual void InvokeCallback(Element& element, const CustomElementReaction& reaction) = 0;

  Atom name;
  Atom local_name;
  std::vector<Atom> observed_attributes;
  std::bitset<CustomElementReaction::kUpgrade> has_callback;
  bool disables_shadow = false;
  bool disables_internals = false;
  bool is_form_associated = false;
  // The elements that are being upgraded. One turns null once super() has claimed it.
  std::vector<Member<Element>> construction_stack;
};

// What an element keeps once it has a definition, or an `is` value to find one by.
struct CustomElementData final : GcObject {
  void Trace(Visitor* visitor) const override {
    visitor->Trace(definition);
    for (const CustomElementReaction& reaction : reactions) {
      visitor->Trace(reaction.old_document);
      visitor->Trace(reaction.new_document);
      visitor->Trace(reaction.form);
    }
  }

  Member<CustomElementDefinition> definition;
  Atom is_value;
  std::vector<Atom> states;  // For :state().
  std::vector<CustomElementReaction> reactions;
  size_t next_reaction = 0;
};

CustomElementData& EnsureCustomData(Element& element);

}  // namespace bulkhead::dom

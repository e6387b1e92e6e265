#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

class MutationObserver;

struct MutationObserverInit {
  bool child_list = false;
  std::optional<bool> attributes = {};
  std::optional<bool> character_data = {};
  bool subtree = false;
  std::optional<bool> attribute_old_value = {};
  std::optional<bool> character_data_old_value = {};
  std::optional<std::vector<Atom>> attribute_filter = {};
};

enum class MutationType : uint8_t { kChildList, kAttributes, kCharacterData };

// https://dom.spec.whatwg.org/#interface-mutationrecord
class MutationRecord final : public ScriptObject {
 public:
  MutationRecord(MutationType type, Node& target) : type_(type), target_(&target) {}

  std::string_view InterfaceName() const override { return "MutationRecord"; }
  void Trace(Visitor* visitor) const override;

  std::string_view Type() const;
  Node* Target() const { return target_.Get(); }
  NodeList& AddedNodes();
  NodeList& RemovedNodes();
  Node* PreviousSibling() const { return previous_sibling_.Get(); }
  Node* NextSibling() const { return next_sibling_.Get(); }
  Nullable<Atom> AttributeName() const { return attribute_name_; }
  Nullable<Atom> AttributeNamespace() const { return attribute_namespace_; }
  Nullable<DomString> OldValue() const { return old_value_; }

 private:
  friend class MutationObserver;

  MutationType type_;
  Member<Node> target_;
  Member<NodeList> added_;
  Member<NodeList> removed_;
  Member<Node> previous_sibling_;
  Member<Node> next_sibling_;
  Nullable<Atom> attribute_name_;
  Nullable<Atom> attribute_namespace_;
  Nullable<DomString> old_value_;
};

// https://dom.spec.whatwg.org/#registered-observer
struct RegisteredObserver {
  Member<MutationObserver> observer;
  MutationObserverInit options;
  // Set on a node that has left an observed subtree, whose changes are still reported until the next delivery.
  bool transient = false;
};

// https://dom.spec.whatwg.org/#interface-mutationobserver
class MutationObserver final : public ScriptObject {
 public:
  using MutationCallback = Callback<void(const RootedVector<MutationRecord>&, MutationObserver&)>;

  explicit MutationObserver(MutationCallback& callback);

  std::string_view InterfaceName() const override { return "MutationObserver"; }
  void Trace(Visitor* visitor) const override;

  DomResult<void> Observe(Node& target, MutationObserverInit options);
  void Disconnect();
  RootedVector<MutationRecord> TakeRecords();

  static bool IsObserved(const Node& target);
  // https://dom.spec.whatwg.org/#queue-a-mutation-record
  static void QueueChildList(Node& target, NodeList* added, NodeList* removed, Node* previous, Node* next);
  static void QueueAttribute(Element& target, const Attribute& attribute, const DomString* old_value);
  static void QueueCharacterData(Node& target, const DomString& old_value);
  // Gives `node`, which has just left `old_parent`, its transient observers.
  static void FollowRemovedNode(Node& node, Node& old_parent);

  // `slotchange` is fired from the same microtask as the observers are notified, after them.
  static void QueueSlotAssignment(Document& document);
  static void QueueSlotChange(Element& slot);

 private:
  struct Pending;

  template <typename Fill>
  static void Queue(MutationType type, Node& target, const Attribute* attribute, Fill fill);
  static Pending& EnsurePending();
  static void NotifyObservers(Pending& pending);
  void ScheduleDelivery();
  void RemoveTransientObservers();

  Member<MutationCallback> callback_;
  std::vector<WeakMember<Node>> nodes_;
  std::vector<Member<Node>> transient_nodes_;
  std::vector<Member<MutationRecord>> records_;
  uint64_t creation_order_;
};

}  // namespace bulkhead::dom

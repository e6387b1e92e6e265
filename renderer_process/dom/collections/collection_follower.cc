#include "renderer_process/dom/collections/collection_follower.h"

#include <array>
#include <utility>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

constexpr size_t kMaxCollectionFollowers = 8;
constexpr uint32_t kUnreadChanges = 1000;

}  // namespace

CollectionFollower& CollectionFollower::Start(Node& root, const CollectionQuery& query) {
  std::vector<WeakMember<CollectionFollower>>& all = root.NodeDocument().CollectionFollowers();
  std::erase_if(all, [](const auto& follower) { return !follower || follower->patience_ == 0; });
  if (all.size() == kMaxCollectionFollowers) {
    all.front()->Stop();
    all.erase(all.begin());
  }
  CollectionFollower* follower = Make<CollectionFollower>(root, query);
  all.emplace_back(follower);
  return *follower;
}

CollectionFollower::CollectionFollower(Node& root, CollectionQuery query)
    : root_(&root), query_(std::move(query)), patience_(kUnreadChanges) {
  for (Element* member = nullptr; (member = query_.next(query_, root, member));) {
    ring_.emplace_back(member);
    members_.insert(member);
  }
}

void CollectionFollower::Trace(Visitor* visitor) const {
  visitor->Trace(root_);
  TraceAll(visitor, ring_);
}

bool CollectionFollower::Renew() {
  if (patience_ > 0) patience_ = kUnreadChanges;
  return patience_ > 0;
}

void CollectionFollower::Stop() { patience_ = 0; }

Element* CollectionFollower::Item(uint32_t index) const {
  return index < Length() ? ring_[(index + ring_.size() - turn_) % ring_.size()].Get() : nullptr;
}

bool CollectionFollower::Concerns(const Node& node) {
  if (patience_ > 0) --patience_;
  if (patience_ == 0) return false;
  const Node* parent = node.Parent();
  return parent && (root_->IsDocument() ? parent->IsInDocumentTree() : root_->Contains(parent));
}

void CollectionFollower::DidInsert(Node& node) {
  if (!Concerns(node)) return;
  std::vector<Element*> run;
  for (Node& inside : InclusiveDescendantsOf(node)) {
    if (auto* element = As<Element>(&inside); element && query_.holds(query_, *root_, *element)) run.push_back(element);
  }
  if (!run.empty()) Add(run);
}

void CollectionFollower::WillRemove(Node& node) {
  if (!Concerns(node)) return;
  for (Node& inside : InclusiveDescendantsOf(node)) {
    if (auto* element = As<Element>(&inside)) Drop(*element);
  }
}

void CollectionFollower::DidChangeAttribute(Element& element) {
  if (!query_.reads_attributes || !Concerns(element)) return;
  if (!query_.holds(query_, *root_, element)) return Drop(element);
  if (!members_.contains(&element)) Add(std::array{&element});
}

void CollectionFollower::Add(std::span<Element* const> run) {
  TurnToMember(query_.next(query_, *root_, run.back()));
  ring_.insert(ring_.end(), run.begin(), run.end());
  members_.insert(run.begin(), run.end());
  turn_ += run.size();
}

void CollectionFollower::Drop(Element& member) {
  if (members_.erase(&member) == 0) return;
  TurnToMember(&member);
  ring_.pop_front();
}

void CollectionFollower::TurnToMember(const Element* member) {
  const size_t size = ring_.size();
  for (size_t distance = 0; member && distance < size; ++distance) {
    if (ring_[distance] == member) return TurnTo((turn_ + distance) % size);
    if (ring_[size - 1 - distance] == member) return TurnTo((turn_ + size - 1 - distance) % size);
  }
  TurnTo(size);
}

void CollectionFollower::TurnTo(size_t index) {
  const size_t size = ring_.size();
  const size_t forwards = size == 0 ? 0 : (index + size - turn_) % size;
  const bool goes_back = forwards > size / 2;
  for (size_t steps = goes_back ? size - forwards : forwards; steps > 0; --steps) {
    goes_back ? ring_.push_front(ring_.back()) : ring_.push_back(ring_.front());
    goes_back ? ring_.pop_back() : ring_.pop_front();
  }
  turn_ = index;
}

}  // namespace bulkhead::dom

#include "renderer_process/dom/collections/html_collection.h"

#include <limits>
#include <unordered_set>
#include <utility>

#include "renderer_process/dom/collections/collection_follower.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"

namespace bulkhead::dom {
namespace {

class CollectionNodeList final : public NodeList {
 public:
  explicit CollectionNodeList(HtmlCollection& collection) : collection_(&collection) {}

  void Trace(Visitor* visitor) const override {
    NodeList::Trace(visitor);
    visitor->Trace(collection_);
  }
  uint32_t Length() const override { return collection_->Length(); }
  Node* Item(uint32_t index) const override { return collection_->Item(index); }

 private:
  Member<HtmlCollection> collection_;
};

const DomString* NameInCollection(const Element& element) {
  return element.IsHtml() ? element.FindAttribute("name"_name) : nullptr;
}

}  // namespace

int32_t HtmlCollection::IndexOf(const Element& element) const {
  for (int32_t index = 0; const Element* item = Item(index); ++index) {
    if (item == &element) return index;
  }
  return -1;
}

Element* HtmlCollection::NamedItem(Atom name) const {
  if (name.empty()) return nullptr;
  for (uint32_t index = 0; Element* element = Item(index); ++index) {
    const DomString* element_name = NameInCollection(*element);
    if (element->Id() == name || (element_name && *element_name == name.View())) return element;
  }
  return nullptr;
}

std::vector<Atom> HtmlCollection::SupportedNames() const {
  std::vector<Atom> names;
  std::unordered_set<Atom> seen = {Atom()};
  const auto add = [&](const Atom& name) {
    if (seen.insert(name).second) names.push_back(name);
  };
  for (uint32_t index = 0; Element* element = Item(index); ++index) {
    add(element->Id());
    if (const DomString* name = NameInCollection(*element)) add(Atom(*name));
  }
  return names;
}

LiveCollection& LiveCollection::For(Node& root, CollectionQuery query) {
  std::vector<WeakMember<LiveCollection>>& collections = root.EnsureRareData().collections;
  std::erase(collections, nullptr);
  for (const WeakMember<LiveCollection>& collection : collections) {
    if (collection->query_ == query) return *collection;
  }
  LiveCollection* collection = Make<LiveCollection>(root, std::move(query));
  collections.emplace_back(collection);
  return *collection;
}

LiveCollection::LiveCollection(Node& root, CollectionQuery query) : root_(&root), query_(std::move(query)) {}

void LiveCollection::Trace(Visitor* visitor) const {
  HtmlCollection::Trace(visitor);
  visitor->Trace(root_);
  visitor->Trace(node_list_);
  visitor->Trace(follower_);
  TraceAll(visitor, found_);
}

uint32_t LiveCollection::Length() const {
  DropIfStale();
  if (follower_) return follower_->Length();
  FindThrough(std::numeric_limits<uint32_t>::max());
  return static_cast<uint32_t>(found_.size());
}

Element* LiveCollection::Item(uint32_t index) const {
  DropIfStale();
  if (follower_) return follower_->Item(index);
  FindThrough(index);
  return index < found_.size() ? found_[index].Get() : nullptr;
}

void LiveCollection::FindThrough(uint32_t index) const {
  while (index >= found_.size() && !complete_) {
    Element* next = query_.next(query_, *root_, found_.empty() ? nullptr : found_.back().Get());
    if (next) found_.emplace_back(next);
    complete_ = next == nullptr;
  }
}

NodeList& LiveCollection::AsNodeList() {
  if (!node_list_) node_list_ = Make<CollectionNodeList>(*this);
  return *node_list_;
}

void LiveCollection::DropIfStale() const {
  const Document& document = root_->NodeDocument();
  const uint64_t version = query_.classes.empty()
                               ? document.CollectionVersion(root_->IsConnected(), query_.reads_attributes)
                               : document.ClassCollectionVersion(root_->IsConnected());
  if (std::exchange(version_, version) == version) return;
  if (follower_ && follower_->Renew()) return;
  constexpr uint8_t kRestartsBeforeFollowing = 16;
  const bool follows = query_.holds && ++restarts_ % kRestartsBeforeFollowing == 0;
  follower_ = follows ? &CollectionFollower::Start(*root_, query_) : nullptr;
  Forget();
}

void LiveCollection::Forget() const {
  found_.clear();
  complete_ = false;
}

}  // namespace bulkhead::dom

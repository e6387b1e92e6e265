#include "renderer_process/css/style/custom_properties.h"

#include <algorithm>
#include <unordered_set>

namespace bulkhead::css {
namespace {

auto HashOfEntry(const CustomProperties::Entry& entry) { return entry.name.Hash(); }

}  // namespace

const std::string* CustomProperties::Find(const Atom& name) const {
  for (const Layer* layer = top_.Get(); layer; layer = layer->parent.Get()) {
    for (const Entry& entry : std::ranges::equal_range(layer->entries, name.Hash(), {}, HashOfEntry)) {
      if (entry.name == name) return entry.is_valid ? &entry.text : nullptr;
    }
  }
  return nullptr;
}

std::vector<Atom> CustomProperties::Names() const {
  std::vector<Atom> names;
  for (const Layer* layer = top_.Get(); layer; layer = layer->parent.Get()) {
    for (const Entry& entry : layer->entries) {
      if (Find(entry.name) == &entry.text) names.push_back(entry.name);
    }
  }
  std::ranges::sort(names, {}, [](const Atom& name) { return name.ToUtf8(); });
  return names;
}

CustomProperties CustomProperties::With(std::vector<Entry> entries) const {
  // Frameworks set the same values on `*`, which should not cost a layer for each element.
  std::erase_if(entries, [this](const Entry& entry) {
    const std::string* current = Find(entry.name);
    return entry.is_valid ? current && *current == entry.text : !current;
  });
  if (entries.empty()) return *this;

  // A long chain would make lookups slow, so it is folded into one layer.
  constexpr int kMaxDepth = 16;
  CustomProperties result;
  result.top_ = MakeRef<Layer>();
  if (top_ && top_->depth == kMaxDepth) {
    std::unordered_set<Atom> seen;
    for (const Entry& entry : entries) seen.insert(entry.name);
    for (const Layer* layer = top_.Get(); layer; layer = layer->parent.Get()) {
      for (const Entry& entry : layer->entries) {
        if (seen.insert(entry.name).second) entries.push_back(entry);
      }
    }
  } else if (top_) {
    result.top_->parent = top_;
    result.top_->depth = top_->depth + 1;
  }
  std::ranges::sort(entries, {}, HashOfEntry);
  result.top_->entries = std::move(entries);
  return result;
}

// Equal sets that were built in different ways compare unequal, which costs only a needless restyle.
bool CustomProperties::operator==(const CustomProperties& other) const {
  const Layer* mine = top_.Get();
  const Layer* theirs = other.top_.Get();
  for (; mine != theirs; mine = mine->parent.Get(), theirs = theirs->parent.Get()) {
    if (!mine || !theirs || mine->entries != theirs->entries) return false;
  }
  return true;
}

}  // namespace bulkhead::css

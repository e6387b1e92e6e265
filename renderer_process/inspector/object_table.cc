#include "renderer_process/inspector/object_table.h"

#include <algorithm>
#include <utility>

namespace bulkhead::inspector {

std::string ObjectTable::Add(bindings::Realm& realm, v8::Local<v8::Value> value, std::string_view group) {
  std::string id =
      prefix_ + std::to_string(std::to_underlying(realm.GetWorldId())) + '.' + std::to_string(++last_number_);
  entries_.emplace(id, Entry{&realm, {realm.Isolate(), value}, std::string(group)});
  return id;
}

Outcome<ObjectTable::Handle> ObjectTable::Find(std::string_view id) const {
  if (const auto found = entries_.find(std::string(id)); found != entries_.end()) {
    const Entry& entry = found->second;
    return Handle{entry.realm.Get(), entry.value.Get(entry.realm->Isolate()), entry.group};
  }
  if (std::ranges::count(id, '.') != 2) return Refuse("Invalid remote object id");
  return Refuse(id.starts_with(prefix_) ? "Could not find object with given id"
                                        : "Cannot find context with specified id");
}

void ObjectTable::ReleaseGroup(std::string_view group) {
  if (!group.empty()) std::erase_if(entries_, [group](const auto& entry) { return entry.second.group == group; });
}

}  // namespace bulkhead::inspector

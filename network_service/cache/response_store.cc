#include "network_service/cache/response_store.h"

#include <algorithm>

namespace bulkhead::network {
namespace {

size_t SizeOf(const HttpHeaders& headers) {
  size_t size = 0;
  for (const HttpHeader& header : headers) size += sizeof header + header.name.size() + header.value.size();
  return size;
}

}  // namespace

bool StoredResponse::Answers(const HttpHeaders& other) const {
  return std::ranges::all_of(head.headers.GetAndSplit("Vary"),
                             [&](const std::string& name) { return request.Get(name) == other.Get(name); });
}

ResponseStore::Response ResponseStore::Find(const std::string& key) {
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  by_last_use_.splice(by_last_use_.end(), by_last_use_, found->second);
  return found->second->response;
}

void ResponseStore::Put(const std::string& key, Response response) {
  if (const auto old = index_.find(key); old != index_.end()) Erase(old);
  const size_t size =
      2 * key.size() + SizeOf(response->request) + SizeOf(response->head.headers) + response->body.size();
  index_[key] = by_last_use_.insert(by_last_use_.end(), {key, std::move(response), size});
  size_ += size;
  while (size_ > budget_) Erase(index_.find(by_last_use_.front().key));
}

void ResponseStore::EraseByPrefix(const std::string& prefix) {
  auto place = index_.lower_bound(prefix);
  while (place != index_.end() && place->first.starts_with(prefix)) place = Erase(place);
}

ResponseStore::Index::iterator ResponseStore::Erase(Index::iterator place) {
  size_ -= place->second->size;
  by_last_use_.erase(place->second);
  return index_.erase(place);
}

}  // namespace bulkhead::network

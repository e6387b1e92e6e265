#pragma once

#include <list>
#include <map>
#include <memory>
#include <string>

#include "network_service/cache/freshness.h"

namespace bulkhead::network {

struct StoredResponse {
  // Whether `other` agrees with `request` in all that Vary names. https://www.rfc-editor.org/rfc/rfc9111#section-4.1
  bool Answers(const HttpHeaders& other) const;

  HttpHeaders request;
  HttpResponseHead head;
  std::string body;  // As it was on the wire: still compressed.
  WallTime stale_from;
};

// Responses by key, in memory. When they exceed the budget, the ones that have gone unused for longest are dropped.
class ResponseStore {
 public:
  using Response = std::shared_ptr<const StoredResponse>;

  explicit ResponseStore(size_t budget) : budget_(budget) {}

  Response Find(const std::string& key);
  void Put(const std::string& key, Response response);
  void EraseByPrefix(const std::string& prefix);

 private:
  struct Entry {
    std::string key;
    Response response;
    size_t size;
  };
  using Index = std::map<std::string, std::list<Entry>::iterator>;

  Index::iterator Erase(Index::iterator place);

  size_t budget_;
  size_t size_ = 0;
  std::list<Entry> by_last_use_;
  Index index_;
};

}  // namespace bulkhead::network

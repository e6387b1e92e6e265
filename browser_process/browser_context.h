#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "browser_process/devices/permissions.h"
#include "browser_process/storage/indexed_db/context_databases.h"
#include "browser_process/storage/places.h"
#include "browser_process/storage/profile.h"

namespace bulkhead::browser {

// Cookies, storage, connections and renderers are never shared between two of these. It holds the master copy of the
// first two, so no child's death loses any.
class BrowserContext {
 public:
  // Without a profile, nothing reaches the disk.
  explicit BrowserContext(std::unique_ptr<Profile> profile);

  Profile* GetProfile() const { return profile_.get(); }
  Places& GetPlaces() { return places_; }

  const auto& Cookies() const { return cookies_; }
  void ApplyCookieChange(proto::CookieChange change);

  StorageAreas& LocalStorage() { return local_storage_; }
  ContextDatabases& Databases() { return databases_; }
  Permissions& GetPermissions() { return permissions_; }

 private:
  using CookieKey = std::tuple<std::string, bool, std::string, std::string>;

  static CookieKey KeyOf(const proto::Cookie& cookie) {
    return {cookie.domain(), cookie.host_only(), cookie.path(), cookie.name()};
  }

  std::unique_ptr<Profile> profile_;
  Places places_{profile_.get()};
  std::map<CookieKey, proto::Cookie> cookies_;
  StorageAreas local_storage_;
  ContextDatabases databases_{profile_ ? profile_->PathOf("indexeddb") : ""};
  Permissions permissions_;
};

}  // namespace bulkhead::browser

#include "renderer_process/web/file_api/object_urls.h"

#include "renderer_process/web/crypto.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

DomResult<std::string> CreateObjectUrl(ScriptRealm& realm, const Blob& blob) {
  const GlobalScope& global = realm.Global();
  loader::BlobUrlRegistry* registry = global.IsDetached() ? nullptr : global.Client()->BlobUrls();
  if (!registry) return Fail(DomError::kInvalidState, "This global cannot make object URLs.");
  std::string url = "blob:" + global.SerializedOrigin() + '/' + RandomUuid();
  registry->AddBlobUrl(url, blob.Data());
  return url;
}

void RevokeObjectUrl(ScriptRealm& realm, const std::string& url) {
  const GlobalScope& global = realm.Global();
  loader::BlobUrlRegistry* registry = global.IsDetached() ? nullptr : global.Client()->BlobUrls();
  if (registry && url.starts_with("blob:" + global.SerializedOrigin() + '/')) registry->RevokeBlobUrl(url);
}

}  // namespace bulkhead::web

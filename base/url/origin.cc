#include "base/url/origin.h"

namespace bulkhead {

Origin Origin::Of(const Url& url) {
  Origin origin;
  if (url.Scheme() == "blob") {
    const std::optional<Url> inner = Url::Parse(url.Pathname());
    if (inner && inner->IsHttp()) origin = Of(*inner);
  } else if (url.Record().DefaultPort()) {
    origin.key_ = url.Scheme() + "://" + url.Host();
  }
  return origin;
}

}  // namespace bulkhead

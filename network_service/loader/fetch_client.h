#pragma once

#include "base/url/origin.h"
#include "base/url/site.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::network {

// The document on whose behalf a request is made, as the browser describes it.
// https://fetch.spec.whatwg.org/#concept-request-client
struct FetchClient {
  static FetchClient From(const proto::FetchClient& message) {
    return {Url::Parse(message.url()).value(), message.is_opaque(), message.is_third_party()};
  }

  Origin GetOrigin() const { return is_opaque ? Origin() : Origin::Of(url); }
  bool HasOriginOf(const Url& other) const { return GetOrigin().IsSameOrigin(Origin::Of(other)); }
  // Whether `other` is of the site that the user is visiting, with no frame of another site in between.
  // https://httpwg.org/http-extensions/draft-ietf-httpbis-rfc6265bis.html#name-document-based-requests
  bool IsSameSiteWith(const Url& other) const {
    return !is_opaque && !is_third_party && Site::Of(url) == Site::Of(other);
  }

  Url url;
  bool is_opaque = false;       // It is sandboxed, whatever its URL.
  bool is_third_party = false;  // One of the frames around it is of another site.
};

}  // namespace bulkhead::network

#pragma once

#include <optional>
#include <string>

#include "base/http/content_security_policy.h"
#include "base/http/sandbox_flags.h"
#include "base/url/origin.h"
#include "base/url/site.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::browser {

// Who a document is, and so what it may do. The browser works this out by itself, and never takes a renderer's word.
struct Principal {
  // Absent if it may store nothing. In a frame of another site, an origin gets storage apart from its usual one.
  // https://privacycg.github.io/storage-partitioning/
  std::optional<std::string> StorageKey() const;
  proto::FetchClient AsFetchClient() const;

  // The document's own URL when it was committed. A blank one, a srcdoc and a blob have that of their maker.
  Url url = {};
  Origin origin = {};
  SandboxFlags sandbox = 0;
  // The tab's site, if a frame between that and this document is of another site than this document.
  std::optional<Site> partition = {};
  bool is_secure_context = false;
  // https://html.spec.whatwg.org/multipage/browsers.html#origin-keyed-agent-clusters
  bool is_origin_keyed = false;
  PolicyList policies = {};
};

}  // namespace bulkhead::browser

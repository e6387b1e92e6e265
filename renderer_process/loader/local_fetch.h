#pragma once

#include "renderer_process/loader/blob_url_registry.h"
#include "renderer_process/loader/browser_peer.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::loader {

// Answers a request whose scheme is not HTTP's. It may wait for the browser, which is the one that opens files.
// https://fetch.spec.whatwg.org/#scheme-fetch
FetchResult FetchLocally(const Request& request, const Url& document_url, const BrowserPeer& browser);
FetchResult FetchBlob(const Request& request, const Url& document_url, const BlobUrlStore& store);

}  // namespace bulkhead::loader

#pragma once

#include <expected>

#include "base/unique_fd.h"
#include "browser_process/process_model/bad_message.h"
#include "proto/browser_renderer.pb.h"

// A renderer's requests about Web Storage. Each names a URL, whose site must be in that renderer's lock.
namespace bulkhead::browser {

class Browser;
class RendererHost;

std::expected<proto::StorageItems, BadMessage> ReadStorage(Browser& browser, const RendererHost& renderer,
                                                           const proto::StorageAddress& address);

// Makes the change, saves it if it is to last, and tells every document that shares the storage.
Verdict WriteStorage(Browser& browser, const RendererHost& renderer, proto::StorageChange change);

// Binds a channel for IndexedDB to that storage key.
Verdict ConnectDatabases(Browser& browser, const RendererHost& renderer, const std::string& storage_key,
                         UniqueFd channel);

}  // namespace bulkhead::browser

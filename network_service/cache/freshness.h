#pragma once

#include <chrono>
#include <optional>

#include "network_service/http/transfer.h"

// What a private cache may keep, and for how long. https://www.rfc-editor.org/rfc/rfc9111
namespace bulkhead::network {

using WallTime = std::chrono::sys_seconds;
WallTime WallNow();

std::optional<std::chrono::seconds> ParseDeltaSeconds(std::string_view text);
bool HasCacheDirective(const HttpHeaders& headers, std::string_view name);

// The moment from which a response must be validated before it is used.
WallTime StaleFrom(const HttpResponseHead& head, WallTime received);

// Whether the answer to a GET may be stored, and could ever be used again.
bool IsWorthStoring(const HttpResponseHead& head, WallTime received);

bool IsConditionalRequest(const HttpHeaders& request);
// Makes `request` conditional on what was stored. Returns false if that has no validator.
bool AddValidators(const HttpHeaders& stored, HttpHeaders& request);

// https://www.rfc-editor.org/rfc/rfc9111#name-updating-stored-header-fiel
void UpdateFromNotModified(const HttpHeaders& not_modified, HttpHeaders& stored);

}  // namespace bulkhead::network

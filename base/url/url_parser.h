#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/url/url.h"

// The standard's parser is one state machine, which the setters enter midway. Here each group of its states is a
// function that takes its part of the input at once. https://url.spec.whatwg.org/#concept-basic-url-parser
namespace bulkhead::url_parser {

std::optional<UrlRecord> Parse(std::string_view input, const UrlRecord* base, std::optional<Encoding> encoding);

// The parts, for the setters. Their input has been through RemoveTabsAndNewlines().
std::string RemoveTabsAndNewlines(std::string_view input);
// Takes "scheme:" from the front of `input`, if it is there.
std::optional<std::string> TakeScheme(std::string_view& input);
// Takes what precedes the path, the query and the fragment.
std::string_view TakeAuthority(std::string_view& input, const UrlRecord& url);
// Takes what precedes the port's colon.
std::string_view TakeHost(std::string_view& authority);
bool ParseHost(std::string_view host, UrlRecord& url);
bool ParsePort(std::string_view digits, UrlRecord& url);
void ParsePathFromStart(std::string_view path, UrlRecord& url);
void ParseQuery(std::string_view query, UrlRecord& url, std::optional<Encoding> encoding = {});

}  // namespace bulkhead::url_parser

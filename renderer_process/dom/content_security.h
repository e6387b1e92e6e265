// What the document's Content Security Policies say to its elements. Each check reports its violations.
#pragma once

#include <string_view>

#include "base/http/content_security_policy.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::dom {

class Document;
class Element;

bool HasSecurityPolicies(const Document& document);

// The nonce of a <script>, <style> or <link>. https://w3c.github.io/webappsec-csp/#is-element-nonceable
std::string NonceOf(const Element& element);

// `effective` is the directive, such as "style-src-elem".
bool AllowsInlineElement(Element& element, std::string_view effective, const DomString& text,
                         bool is_parser_inserted = false);
bool AllowsInlineAttribute(Element& element, std::string_view effective, const DomString& text);
bool AllowsUrlOf(Element& element, std::string_view effective, const Url& url);

}  // namespace bulkhead::dom

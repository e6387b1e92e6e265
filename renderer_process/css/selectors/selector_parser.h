#pragma once

#include <map>
#include <string>

#include "renderer_process/css/selectors/selector.h"
#include "renderer_process/css/syntax/token_stream.h"

namespace bulkhead::css {

// A sheet's @namespace rules. The empty prefix is the default namespace.
using NamespaceMap = std::map<std::string, Atom, std::less<>>;

struct SelectorScope {
  const NamespaceMap* namespaces = nullptr;  // Null for a query.
  SelectorListPtr parent_rule = nullptr;     // What `&` stands for. https://drafts.csswg.org/css-nesting-1/
  bool parent_is_scope = false;              // Directly inside @scope, where `:scope` may stand in for `&`.
};

// Null if any selector in the list is invalid.
SelectorListPtr ParseSelectorList(TokenStream stream, const SelectorScope& scope = {});

}  // namespace bulkhead::css

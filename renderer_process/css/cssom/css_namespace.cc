// The functions of `window.CSS`. https://drafts.csswg.org/cssom/#namespacedef-css
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/sheets/supports.h"
#include "renderer_process/css/syntax/serialize.h"
#include "renderer_process/css/syntax/token_list.h"

namespace bulkhead::css {

bool Supports(DomStringView condition_or_property, std::optional<DomString> value) {
  if (value) return SupportsDeclaration(condition_or_property.ToUtf8(), value->ToUtf8());
  return SupportsConditionOrDeclaration(TokenList(condition_or_property.ToUtf8()).Stream());
}

DomString Escape(DomStringView text) { return DomString::FromUtf8(SerializeIdentifier(text.ToUtf8())); }

}  // namespace bulkhead::css

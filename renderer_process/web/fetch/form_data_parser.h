#pragma once

#include <string_view>

#include "base/http/mime_type.h"
#include "renderer_process/web/fetch/form_data.h"

namespace bulkhead::web {

// Null unless `body` is a form, in the encoding that `type` names. https://fetch.spec.whatwg.org/#dom-body-formdata
FormData* ParseFormData(const MimeType& type, std::string_view body);

}  // namespace bulkhead::web

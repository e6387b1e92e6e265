#pragma once

#include "renderer_process/bindings/modules/import_map.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::bindings {

class Realm;

// Adds the entries of a <script type=importmap> to `map`, or none if it has the wrong shape, which is reported.
// https://html.spec.whatwg.org/#parse-an-import-map-string
void ParseImportMap(Realm& realm, const DomString& json, ImportMap& map);

}  // namespace bulkhead::bindings

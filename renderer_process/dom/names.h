#pragma once

#include <cstdint>

#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {

// The namespaces that the engine tells apart. https://infra.spec.whatwg.org/#namespaces
enum class Namespace : uint8_t { kNone, kHtml, kSvg, kMathMl, kXLink, kXml, kXmlns, kOther };

// The empty atom stands for no namespace and for no prefix.
Atom NamespaceUri(Namespace name_space);
Namespace ClassifyNamespace(const Atom& uri);

inline Nullable<Atom> NullIfEmpty(const Atom& name) { return name.empty() ? Nullable<Atom>() : name; }

struct QualifiedName {
  Atom namespace_uri;
  Atom prefix;
  Atom local_name;
};

// https://dom.spec.whatwg.org/#namespaces
bool IsValidElementLocalName(DomStringView name);
bool IsValidAttributeLocalName(DomStringView name);
bool IsValidDoctypeName(DomStringView name);
// https://www.w3.org/TR/xml/#NT-Name
bool IsXmlName(DomStringView name);
std::unexpected<DomError> InvalidName(const Atom& name);
enum class NameKind : uint8_t { kElement, kAttribute };
DomResult<QualifiedName> ValidateAndExtract(const Nullable<Atom>& namespace_uri, const Atom& qualified_name,
                                            NameKind kind);

}  // namespace bulkhead::dom

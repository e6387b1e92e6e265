#include "renderer_process/dom/names.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/ascii.h"

namespace bulkhead::dom {
namespace {

// In the order of Namespace.
constexpr std::array kNamespaceUris = {
    KnownName{},
    "http://www.w3.org/1999/xhtml"_name,
    "http://www.w3.org/2000/svg"_name,
    "http://www.w3.org/1998/Math/MathML"_name,
    "http://www.w3.org/1999/xlink"_name,
    "http://www.w3.org/XML/1998/namespace"_name,
    "http://www.w3.org/2000/xmlns/"_name,
};

// The HTML tokenizer would end a tag's name here.
constexpr auto kEndsName = [](char16_t c) {
  return c <= '>' && (IsAsciiWhitespace(c) || c == '\0' || c == '/' || c == '>');
};

template <typename Predicate>
bool HasNone(DomStringView name, Predicate predicate) {
  return name.Visit([&](auto units) { return std::ranges::none_of(units, predicate); });
}

bool IsValidPrefix(DomStringView prefix) { return !prefix.empty() && HasNone(prefix, kEndsName); }

}  // namespace

Atom NamespaceUri(Namespace name_space) {
  return name_space == Namespace::kOther ? Atom() : kNamespaceUris[std::to_underlying(name_space)];
}

Namespace ClassifyNamespace(const Atom& uri) {
  return static_cast<Namespace>(std::ranges::find(kNamespaceUris, uri.Known()) - kNamespaceUris.begin());
}

bool IsValidElementLocalName(DomStringView name) {
  if (name.empty()) return false;
  if (IsAsciiAlpha(name.front())) return HasNone(name, kEndsName);
  const auto can_start = [](char16_t c) { return c == ':' || c == '_' || !IsAscii(c); };
  return can_start(name.front()) && std::ranges::all_of(name, [&](char16_t c) {
           return can_start(c) || IsAsciiAlphanumeric(c) || c == '-' || c == '.';
         });
}

bool IsValidAttributeLocalName(DomStringView name) {
  return !name.empty() && HasNone(name, [](char16_t c) { return kEndsName(c) || c == '='; });
}

bool IsValidDoctypeName(DomStringView name) {
  return HasNone(name, [](char16_t c) { return kEndsName(c) && c != '/'; });
}

bool IsXmlName(DomStringView name) {
  const auto is_in = [](std::u16string_view ranges, char16_t c) {
    for (size_t at = 0; at < ranges.size(); at += 2) {
      if (c >= ranges[at] && c <= ranges[at + 1]) return true;
    }
    return false;
  };
  // The first and last unit of each range. The surrogates stand for the planes up to the fourteenth.
  constexpr std::u16string_view kStart =
      u"::AZ__az\xC0\xD6\xD8\xF6\xF8\x2FF\x370\x37D\x37F\x1FFF\x200C\x200D\x2070\x218F"
      u"\x2C00\x2FEF\x3001\xDB7F\xDC00\xDFFF\xF900\xFDCF\xFDF0\xFFFD";
  constexpr std::u16string_view kLater = u"-.09\xB7\xB7\x300\x36F\x203F\x2040";
  return !name.empty() && is_in(kStart, name.front()) &&
         std::ranges::all_of(name, [&](char16_t c) { return is_in(kStart, c) || is_in(kLater, c); });
}

std::unexpected<DomError> InvalidName(const Atom& name) {
  return Fail(DomError::kInvalidCharacter, "'" + name.ToUtf8() + "' is not a valid name.");
}

// https://dom.spec.whatwg.org/#validate-and-extract
DomResult<QualifiedName> ValidateAndExtract(const Nullable<Atom>& namespace_uri, const Atom& qualified_name,
                                            NameKind kind) {
  QualifiedName name = {.namespace_uri = namespace_uri.value_or(Atom()), .prefix = {}, .local_name = qualified_name};
  const DomStringView text = qualified_name.View();
  if (const size_t colon = text.Find(':'); colon != DomStringView::npos) {
    name.prefix = Atom(text.Substring(0, colon));
    name.local_name = Atom(text.Substring(colon + 1));
    if (!IsValidPrefix(name.prefix.View())) return InvalidName(qualified_name);
  }
  const auto is_valid = kind == NameKind::kElement ? IsValidElementLocalName : IsValidAttributeLocalName;
  if (!is_valid(name.local_name.View())) return InvalidName(qualified_name);

  const Namespace name_space = ClassifyNamespace(name.namespace_uri);
  const bool named_xmlns = qualified_name == "xmlns"_name || name.prefix == "xmlns"_name;
  if ((!name.prefix.empty() && name_space == Namespace::kNone) ||
      (name.prefix == "xml"_name && name_space != Namespace::kXml) ||
      named_xmlns != (name_space == Namespace::kXmlns)) {
    return Fail(DomError::kNamespace, "The name '" + qualified_name.ToUtf8() + "' does not suit its namespace.");
  }
  return name;
}

}  // namespace bulkhead::dom

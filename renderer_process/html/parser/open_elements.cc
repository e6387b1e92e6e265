#include "renderer_process/html/parser/open_elements.h"

#include <algorithm>
#include <utility>

#include "renderer_process/html/elements/markup_element.h"

namespace bulkhead::html {
namespace {

uint16_t HtmlTraits(KnownName tag) {
  switch (tag) {
    case "html"_name:
    case "template"_name: return kSpecial | kEndsScope | kEndsTableScope;
    case "table"_name: return kSpecial | kEndsScope | kEndsTableScope | kFostersContent;
    case "tbody"_name:
    case "tfoot"_name:
    case "thead"_name:
    case "tr"_name: return kSpecial | kFostersContent;
    case "applet"_name:
    case "caption"_name:
    case "marquee"_name:
    case "object"_name:
    case "select"_name:
    case "td"_name:
    case "th"_name: return kSpecial | kEndsScope;
    case "ol"_name:
    case "ul"_name: return kSpecial | kEndsListItemScope;
    case "button"_name: return kSpecial | kEndsButtonScope;
    case "dd"_name:
    case "dt"_name:
    case "li"_name:
    case "p"_name: return kSpecial | kImpliedEndTag;
    case "optgroup"_name:
    case "option"_name:
    case "rb"_name:
    case "rp"_name:
    case "rt"_name:
    case "rtc"_name: return kImpliedEndTag;
    case "h1"_name:
    case "h2"_name:
    case "h3"_name:
    case "h4"_name:
    case "h5"_name:
    case "h6"_name: return kSpecial | kHeading;
    case "frame"_name:
    case "iframe"_name:
    case "link"_name:
    case "script"_name:
    case "style"_name: return kSpecial | kWatchesParser;
    // The standard lists the other void elements too, but they are never open when anyone looks.
    case "address"_name:
    case "article"_name:
    case "aside"_name:
    case "blockquote"_name:
    case "body"_name:
    case "center"_name:
    case "colgroup"_name:
    case "details"_name:
    case "dir"_name:
    case "div"_name:
    case "dl"_name:
    case "fieldset"_name:
    case "figcaption"_name:
    case "figure"_name:
    case "footer"_name:
    case "form"_name:
    case "frameset"_name:
    case "head"_name:
    case "header"_name:
    case "hgroup"_name:
    case "listing"_name:
    case "main"_name:
    case "menu"_name:
    case "nav"_name:
    case "noembed"_name:
    case "noframes"_name:
    case "noscript"_name:
    case "plaintext"_name:
    case "pre"_name:
    case "search"_name:
    case "section"_name:
    case "summary"_name:
    case "textarea"_name:
    case "title"_name:
    case "xmp"_name: return kSpecial;
    default: return 0;
  }
}

uint16_t SvgTraits(KnownName tag) {
  switch (tag) {
    case "foreignObject"_name:
    case "desc"_name:
    case "title"_name: return kSpecial | kEndsScope | kHtmlIntegrationPoint;
    case "script"_name:
    case "style"_name: return kWatchesParser;
    default: return 0;
  }
}

uint16_t MathMlTraits(const dom::Element& element) {
  switch (element.LocalName().Known()) {
    case "mi"_name:
    case "mo"_name:
    case "mn"_name:
    case "ms"_name:
    case "mtext"_name: return kSpecial | kEndsScope | kMathMlTextIntegrationPoint;
    case "annotation-xml"_name: {
      const DomString encoding = element.AttributeValue("encoding"_name);
      const bool holds_html =
          EqualsIgnoringAsciiCase(encoding, "text/html") || EqualsIgnoringAsciiCase(encoding, "application/xhtml+xml");
      return kSpecial | kEndsScope | (holds_html ? kHtmlIntegrationPoint : 0);
    }
    default: return 0;
  }
}

uint16_t ForeignTraits(const dom::Element& element) {
  switch (element.GetNamespace()) {
    case dom::Namespace::kSvg: return kForeign | SvgTraits(element.LocalName().Known());
    case dom::Namespace::kMathMl: return kForeign | MathMlTraits(element);
    default: return kForeign;
  }
}

}  // namespace

OpenElement::OpenElement(dom::Element& node)
    : element(&node),
      tag(node.IsHtml() ? node.LocalName().Known() : KnownName{}),
      traits(node.IsHtml() ? HtmlTraits(tag) : ForeignTraits(node)) {}

void OpenElements::Trace(Visitor* visitor) const {
  for (const OpenElement& entry : entries_) visitor->Trace(entry.element);
}

void OpenElements::Pop() {
  const OpenElement entry = Current();
  --Tally(entry.tag);
  entries_.pop_back();
  if (entry.Has(kWatchesParser)) static_cast<MarkupElement&>(*entry.element).FinishParsing();
}

void OpenElements::PopToSize(size_t size) {
  while (entries_.size() > size) Pop();
}

void OpenElements::PopThrough(KnownName tag) {
  Current().tag == tag ? Pop() : PopToSize(IndexOfLast(tag).value_or(size()));
}

void OpenElements::ClearBackTo(std::initializer_list<KnownName> tags) {
  while (size() > 1 && Current().tag != "template"_name && !std::ranges::contains(tags, Current().tag)) Pop();
}

void OpenElements::GenerateImpliedEndTags(KnownName except) {
  while (Current().Has(kImpliedEndTag) && Current().tag != except) Pop();
}

void OpenElements::Insert(size_t index, const OpenElement& entry) {
  ++Tally(entry.tag);
  entries_.insert(entries_.begin() + index, entry);
  RenewFrom(index);
}

void OpenElements::Erase(size_t index) {
  --Tally(entries_[index].tag);
  entries_.erase(entries_.begin() + index);
  RenewFrom(index);
}

// They have moved, so no search remembers them.
void OpenElements::RenewFrom(size_t index) {
  for (; index < size(); ++index) entries_[index].serial = ++last_serial_;
}

std::optional<size_t> OpenElements::IndexOf(const dom::Element& element) const {
  for (size_t index = size(); index-- > 0;) {
    if (entries_[index].element == &element) return index;
  }
  return std::nullopt;
}

std::optional<size_t> OpenElements::IndexOfLast(KnownName tag) const {
  if (!Tally(tag)) return std::nullopt;
  const size_t index = FindInnermost(Search::kName, tag, [tag](const OpenElement& entry) { return entry.tag == tag; });
  return entries_[index].tag == tag ? std::optional(index) : std::nullopt;
}

bool OpenElements::HasInScope(KnownName tag, Scope scope) const {
  if (!Tally(tag)) return false;
  const Search search = scope == Scope::kDefault  ? Search::kScope
                        : scope == Scope::kButton ? Search::kButtonScope
                        : scope == Scope::kTable  ? Search::kTableScope
                                                  : Search::kListItemScope;
  const auto ends = [=](const OpenElement& entry) { return entry.tag == tag || entry.Has(std::to_underlying(scope)); };
  return entries_[FindInnermost(search, tag, ends)].tag == tag;
}

bool OpenElements::IsInScope(size_t index) const {
  return std::none_of(entries_.begin() + index + 1, entries_.end(),
                      [](const OpenElement& entry) { return entry.Has(kEndsScope); });
}

}  // namespace bulkhead::html

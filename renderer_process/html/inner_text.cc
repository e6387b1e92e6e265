#include "renderer_process/html/inner_text.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/css/skipped_content.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::html {
namespace {

// Null if the element has no box, and nor has anything in it.
const css::ComputedStyle* RenderedStyle(const dom::Element& element) {
  const css::ComputedStyle* style = css::StyleOf(element);
  return style && style->display != css::Display::kNone ? style : nullptr;
}

// What these show is not their children.
bool IsReplacedByContent(const dom::Element& element) {
  switch (element.IsHtml() ? element.LocalName().Known() : KnownName{}) {
    case "audio"_name:
    case "canvas"_name:
    case "iframe"_name:
    case "img"_name:
    case "input"_name:
    case "meter"_name:
    case "progress"_name:
    case "textarea"_name:
    case "video"_name: return true;
    default: return false;
  }
}

// https://html.spec.whatwg.org/#rendered-text-collection-steps
// A space or a required line break is only noted, and written once more text follows on.
class RenderedTextCollector {
 public:
  DomString Collect(const dom::Element& root) {
    for (const dom::Node* node = root.FirstChild(); node;) {
      if (Enter(*node) && node->HasChildNodes()) {
        node = node->FirstChild();
        continue;
      }
      for (Leave(*node); !node->NextSibling(); Leave(*node)) {
        node = node->Parent();
        if (node == &root) return out_.Build();
      }
      node = node->NextSibling();
    }
    return {};
  }

 private:
  // False if its children are not shown.
  bool Enter(const dom::Node& node) {
    const dom::Element& parent = *node.ParentElement();
    if (css::IsSkippedChild(node)) return false;
    if (node.IsText()) AddText(static_cast<const dom::Text&>(node).Data(), *css::StyleOf(parent));
    const auto* element = dom::As<dom::Element>(&node);
    const css::ComputedStyle* style = element ? RenderedStyle(*element) : nullptr;
    if (!style) return false;
    AddEdge(*element, *style);
    if (element->IsHtml("br"_name) && style->visibility == css::Visibility::kVisible) AddSeparator('\n');
    return !IsReplacedByContent(*element);
  }

  void Leave(const dom::Node& node) {
    const auto* element = dom::As<dom::Element>(&node);
    const css::ComputedStyle* style = element && !css::IsSkippedChild(node) ? RenderedStyle(*element) : nullptr;
    if (!style) return;
    if (IsAtomicInline(*element, *style)) {
      space_pending_ = at_line_start_ = false;
      return;
    }
    AddEdge(*element, *style);
    if (style->display == css::Display::kTableCell && HasLaterSibling(*element, style->display)) AddSeparator('\t');
    if (style->display == css::Display::kTableRow && HasLaterRow(*element)) AddSeparator('\n');
  }

  void AddEdge(const dom::Element& element, const css::ComputedStyle& style) {
    if (IsAtomicInline(element, style)) {
      if (space_pending_) Write(' ');
    } else if (style.IsInlineLevel() || style.display == css::Display::kContents) {
      return;
    } else if (style.display < css::Display::kTableRowGroup || style.display == css::Display::kTableCaption) {
      const bool visible = style.visibility == css::Visibility::kVisible;
      if (visible) breaks_pending_ = std::max(breaks_pending_, element.IsHtml("p"_name) ? 2 : 1);
    }
    space_pending_ = false;
    at_line_start_ = true;
  }

  void AddText(const DomString& data, const css::ComputedStyle& style) {
    if (style.visibility != css::Visibility::kVisible) return;
    const std::u16string transformed = Transform(data, style);
    for (const char16_t c : transformed.empty() ? data.View() : DomStringView(transformed)) {
      if (c == '\n' && style.PreservesNewlines()) {
        AddSeparator(c);
      } else if (IsAsciiWhitespace(c) && style.CollapsesSpaces()) {
        space_pending_ = !at_line_start_;
      } else {
        if (space_pending_) Write(' ');
        Write(c);
      }
    }
  }

  // Empty if there is no text-transform.
  std::u16string Transform(const DomString& data, const css::ComputedStyle& style) const {
    switch (style.text_transform) {
      case css::TextTransform::kUppercase: return text::ToUpperCase(data.ToUtf16(), style.language.ToUtf8());
      case css::TextTransform::kLowercase: return text::ToLowerCase(data.ToUtf16(), style.language.ToUtf8());
      case css::TextTransform::kCapitalize:
        return text::Capitalize(data.ToUtf16(),
                                at_line_start_ || space_pending_ || out_.empty() ? u' ' : out_.View().back());
      default: return {};
    }
  }

  void AddSeparator(char16_t c) {
    Write(c);
    at_line_start_ = true;
  }

  void Write(char16_t c) {
    for (; breaks_pending_ > 0; --breaks_pending_) {
      if (!out_.empty()) out_.Append('\n');
    }
    out_.Append(c);
    space_pending_ = at_line_start_ = false;
  }

  static bool IsAtomicInline(const dom::Element& element, const css::ComputedStyle& style) {
    return style.IsInlineLevel() && (style.display != css::Display::kInline || IsReplacedByContent(element));
  }

  static bool HasDisplay(const dom::Element* element, css::Display display) {
    const css::ComputedStyle* style = element ? css::StyleOf(*element) : nullptr;
    return style && style->display == display;
  }

  static bool HasLaterSibling(const dom::Element& element, css::Display display) {
    const dom::Element* next = element.NextElementSibling();
    while (next && !HasDisplay(next, display)) next = next->NextElementSibling();
    return next != nullptr;
  }

  static bool HasLaterRow(const dom::Element& row) {
    if (HasLaterSibling(row, css::Display::kTableRow)) return true;
    const dom::Element* group = row.ParentElement();
    if (HasDisplay(group, css::Display::kTable)) return false;
    while ((group = group->NextElementSibling())) {
      if (HasDisplay(group->FirstElementChild(), css::Display::kTableRow)) return true;
    }
    return false;
  }

  DomStringBuilder out_;
  int breaks_pending_ = 0;
  bool space_pending_ = false;
  bool at_line_start_ = true;
};

// https://html.spec.whatwg.org/#rendered-text-fragment
dom::DocumentFragment& RenderedTextFragment(dom::Document& document, const Nullable<DomString>& text) {
  dom::DocumentFragment& fragment = document.CreateDocumentFragment();
  const DomString lines = NormalizeNewlines(text.value_or(DomString()), "\n");
  for (DomStringView rest = lines; !rest.empty();) {
    const DomStringView line = rest.Substring(0, rest.Find('\n'));
    if (!line.empty()) dom::TreeMutation::Insert(document.CreateTextNode(DomString(line)), fragment, nullptr);
    if (line.size() < rest.size()) dom::TreeMutation::Insert(document.NewElement("br"_name), fragment, nullptr);
    rest = rest.Substring(line.size() + 1);
  }
  return fragment;
}

void MergeWithNextText(dom::Node* node) {
  auto* text = dom::As<dom::Text>(node);
  auto* next = text ? dom::As<dom::Text>(text->NextSibling()) : nullptr;
  if (!next) return;
  text->AppendData(next->Data());
  next->Remove();
}

}  // namespace

DomString InnerText(HtmlElement& element) {
  if (!element.IsConnected() || !element.NodeDocument().Host()) return element.DescendantText();
  css::StyleEngine::From(element.NodeDocument()).UpdateStyle();
  if (!RenderedStyle(element)) return element.DescendantText();
  return IsReplacedByContent(element) ? DomString() : RenderedTextCollector().Collect(element);
}

void SetInnerText(HtmlElement& element, const Nullable<DomString>& text) {
  dom::TreeMutation::ReplaceAll(&RenderedTextFragment(element.NodeDocument(), text), element);
}

DomResult<void> SetOuterText(HtmlElement& element, const Nullable<DomString>& text) {
  if (!element.Parent()) return Fail(DomError::kNoModificationAllowed, "The element has no parent.");
  dom::Node* previous = element.PreviousSibling();
  dom::Node* next = element.NextSibling();
  dom::Node* nodes = &RenderedTextFragment(element.NodeDocument(), text);
  if (!nodes->HasChildNodes()) nodes = &element.NodeDocument().CreateTextNode({});
  return element.Parent()->ReplaceChild(*nodes, element).transform([&](dom::Node*) {
    if (next) MergeWithNextText(next->PreviousSibling());
    MergeWithNextText(previous);
  });
}

}  // namespace bulkhead::html

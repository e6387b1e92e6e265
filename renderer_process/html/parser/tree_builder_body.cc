// https://html.spec.whatwg.org/#parsing-main-inbody
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/parser/tree_builder.h"

namespace bulkhead::html {
namespace {

enum class BodyTag : uint8_t { kOther, kBlock, kFormatting, kHeading, kObject };

// The groups whose start tags and end tags both have rules of their own.
BodyTag ClassifyBodyTag(KnownName tag) {
  switch (tag) {
    case "address"_name:
    case "article"_name:
    case "aside"_name:
    case "blockquote"_name:
    case "center"_name:
    case "details"_name:
    case "dialog"_name:
    case "dir"_name:
    case "div"_name:
    case "dl"_name:
    case "fieldset"_name:
    case "figcaption"_name:
    case "figure"_name:
    case "footer"_name:
    case "header"_name:
    case "hgroup"_name:
    case "main"_name:
    case "menu"_name:
    case "nav"_name:
    case "ol"_name:
    case "search"_name:
    case "section"_name:
    case "summary"_name:
    case "ul"_name: return BodyTag::kBlock;
    case "b"_name:
    case "big"_name:
    case "code"_name:
    case "em"_name:
    case "font"_name:
    case "i"_name:
    case "s"_name:
    case "small"_name:
    case "strike"_name:
    case "strong"_name:
    case "tt"_name:
    case "u"_name: return BodyTag::kFormatting;
    case "h1"_name:
    case "h2"_name:
    case "h3"_name:
    case "h4"_name:
    case "h5"_name:
    case "h6"_name: return BodyTag::kHeading;
    case "applet"_name:
    case "marquee"_name:
    case "object"_name: return BodyTag::kObject;
    default: return BodyTag::kOther;
  }
}

}  // namespace

void TreeBuilder::InBody(Token& token) {
  switch (token.type) {
    case TokenType::kCharacters: return CharactersInBody(token);
    case TokenType::kStartTag: return StartTagInBody(token);
    case TokenType::kEndTag: return EndTagInBody(token);
    case TokenType::kComment: return InsertComment(token);
    case TokenType::kDoctype: return;
    case TokenType::kEndOfFile: return template_modes_.empty() ? Stop() : InTemplate(token);
  }
}

void TreeBuilder::CharactersInBody(const Token& token) {
  if (IsNull(token)) return;
  ReconstructFormatting();
  InsertText(token.text);
  frameset_ok_ = frameset_ok_ && IsAllWhitespace(token.text);
}

void TreeBuilder::StartTagInBody(Token& token) {
  const KnownName tag = token.name.Known();
  switch (ClassifyBodyTag(tag)) {
    case BodyTag::kBlock:
      CloseParagraph();
      InsertElement(token);
      return;
    case BodyTag::kFormatting: return InsertFormattingElement(token);
    case BodyTag::kHeading:
      CloseParagraph();
      if (stack_.Current().Has(kHeading)) stack_.Pop();
      InsertElement(token);
      return;
    case BodyTag::kObject:
      ReconstructFormatting();
      InsertElement(token);
      formatting_.PushMarker();
      frameset_ok_ = false;
      return;
    case BodyTag::kOther: break;
  }

  switch (tag) {
    case "html"_name:
    case "body"_name: return StartRootElementAgain(token);
    case "frameset"_name: return StartFrameset(token);
    case "li"_name:
    case "dd"_name:
    case "dt"_name: return StartListItem(token);
    case "a"_name: return StartAnchor(token);
    case "select"_name:
    case "option"_name:
    case "optgroup"_name:
    case "input"_name:
    case "hr"_name: return StartSelectContent(token);
    case "p"_name:
      CloseParagraph();
      InsertElement(token);
      return;
    case "pre"_name:
    case "listing"_name:
      CloseParagraph();
      InsertElement(token);
      skip_line_feed_ = true;
      frameset_ok_ = false;
      return;
    case "form"_name: {
      const bool in_template = stack_.Contains("template"_name);
      if (form_ && !in_template) return;
      CloseParagraph();
      dom::Element& form = InsertElement(token);
      if (!in_template) form_ = dom::As<HtmlFormElement>(&form);
      return;
    }
    case "plaintext"_name:
      CloseParagraph();
      InsertElement(token);
      return tokenizer_.SetState(Tokenizer::State::kPlainText);
    case "button"_name:
      CloseIfInScope(tag);
      frameset_ok_ = false;
      break;
    case "nobr"_name:
      ReconstructFormatting();
      if (stack_.HasInScope(tag)) RunAdoptionAgency(token);
      return InsertFormattingElement(token);
    case "table"_name:
      if (!(context_ ? context_->element->NodeDocument() : *document_).InQuirksMode()) CloseParagraph();
      InsertElement(token);
      frameset_ok_ = false;
      mode_ = &TreeBuilder::InTable;
      return;
    case "image"_name: token.name = "img"_name; [[fallthrough]];
    case "area"_name:
    case "br"_name:
    case "embed"_name:
    case "img"_name:
    case "keygen"_name:
    case "wbr"_name:
      ReconstructFormatting();
      frameset_ok_ = false;
      [[fallthrough]];
    case "param"_name:
    case "source"_name:
    case "track"_name: InsertVoidElement(token); return;
    case "textarea"_name:
      skip_line_feed_ = true;
      frameset_ok_ = false;
      return InsertTextElement(token, Tokenizer::State::kRcdata);
    case "xmp"_name:
      CloseParagraph();
      ReconstructFormatting();
      [[fallthrough]];
    case "iframe"_name: frameset_ok_ = false; [[fallthrough]];
    case "noembed"_name: return InsertTextElement(token, Tokenizer::State::kRawText);
    case "noscript"_name:
      if (scripting_) return InsertTextElement(token, Tokenizer::State::kRawText);
      break;
    case "rb"_name:
    case "rtc"_name:
    case "rp"_name:
    case "rt"_name:
      if (stack_.HasInScope("ruby"_name)) {
        stack_.GenerateImpliedEndTags(tag == "rp"_name || tag == "rt"_name ? "rtc"_name : KnownName{});
      }
      InsertElement(token);
      return;
    case "math"_name:
    case "svg"_name:
      ReconstructFormatting();
      return InsertForeignElement(token, tag == "svg"_name ? dom::Namespace::kSvg : dom::Namespace::kMathMl);
    case "caption"_name:
    case "col"_name:
    case "colgroup"_name:
    case "frame"_name:
    case "head"_name:
    case "tbody"_name:
    case "td"_name:
    case "tfoot"_name:
    case "th"_name:
    case "thead"_name:
    case "tr"_name: return;
    default:
      if (ProcessHeadContent(token)) return;
  }
  ReconstructFormatting();
  InsertElement(token);
}

// A second <html> or <body> lends the first the attributes that it lacks.
void TreeBuilder::StartRootElementAgain(Token& token) {
  const KnownName tag = token.name.Known();
  const size_t index = tag == "body"_name ? 1 : 0;
  if (index >= stack_.size() || stack_[index].tag != tag || stack_.Contains("template"_name)) return;
  if (tag == "body"_name) frameset_ok_ = false;
  dom::Element& element = *stack_[index].element;
  for (dom::Attribute& attribute : token.attributes) {
    if (!element.Has(attribute.name)) element.SetAttributeValue(attribute.name, std::move(attribute.value));
  }
}

// It replaces a body that has nothing to show yet.
void TreeBuilder::StartFrameset(Token& token) {
  if (!frameset_ok_ || stack_.size() < 2 || stack_[1].tag != "body"_name) return;
  FlushText();
  stack_[1].element->Remove();
  stack_.PopToSize(1);
  InsertElement(token);
  mode_ = &TreeBuilder::InFrameset;
}

// An item closes the one before it, unless a block such as another list lies between.
void TreeBuilder::StartListItem(Token& token) {
  frameset_ok_ = false;
  const bool is_li = token.IsStartTag("li"_name);
  const auto is_item = [is_li](KnownName open) {
    return is_li ? open == "li"_name : open == "dd"_name || open == "dt"_name;
  };
  const size_t index = stack_.FindInnermost(Search::kOther, token.name, [&](const OpenElement& open) {
    return is_item(open.tag) ||
           (open.Has(kSpecial) && open.tag != "address"_name && open.tag != "div"_name && open.tag != "p"_name);
  });
  if (is_item(stack_[index].tag)) stack_.PopToSize(index);
  CloseParagraph();
  InsertElement(token);
}

// Links do not nest.
void TreeBuilder::StartAnchor(Token& token) {
  if (const std::optional<size_t> entry = formatting_.IndexOfLast(token.name)) {
    const dom::Element& previous = *formatting_[*entry].element;
    RunAdoptionAgency(token);
    if (const std::optional<size_t> index = formatting_.IndexOf(previous)) formatting_.Erase(*index);
    if (const std::optional<size_t> index = stack_.IndexOf(previous)) stack_.Erase(*index);
  }
  InsertFormattingElement(token);
}

// The start tags that act differently inside a <select>.
void TreeBuilder::StartSelectContent(Token& token) {
  const KnownName tag = token.name.Known();
  if (tag == "select"_name || tag == "input"_name) {
    if (context_ && context_->tag == "select"_name) return;
    if (CloseIfInScope("select"_name) && tag == "select"_name) return;
    frameset_ok_ = frameset_ok_ && IsHiddenInput(token);
    ReconstructFormatting();
  } else if (tag == "hr"_name) {
    CloseParagraph();
    if (stack_.HasInScope("select"_name)) stack_.GenerateImpliedEndTags();
    frameset_ok_ = false;
  } else {
    if (stack_.HasInScope("select"_name)) {
      stack_.GenerateImpliedEndTags(tag == "option"_name ? "optgroup"_name : KnownName{});
    } else if (stack_.Current().tag == "option"_name) {
      stack_.Pop();
    }
    ReconstructFormatting();
  }
  tag == "input"_name || tag == "hr"_name ? InsertVoidElement(token) : InsertElement(token);
}

bool TreeBuilder::IsHiddenInput(const Token& token) {
  const DomString* type = token.IsStartTag("input"_name) ? token.FindAttribute("type"_name) : nullptr;
  return type && EqualsIgnoringAsciiCase(*type, "hidden");
}

void TreeBuilder::EndTagInBody(Token& token) {
  const KnownName tag = token.name.Known();
  switch (ClassifyBodyTag(tag)) {
    case BodyTag::kBlock: CloseIfInScope(tag); return;
    case BodyTag::kFormatting: return RunAdoptionAgency(token);
    case BodyTag::kHeading: return EndHeading();
    case BodyTag::kObject:
      if (CloseIfInScope(tag)) formatting_.ClearToLastMarker();
      return;
    case BodyTag::kOther: break;
  }

  switch (tag) {
    case "template"_name: return CloseTemplate();
    case "body"_name:
    case "html"_name:
      if (!stack_.HasInScope("body"_name)) return;
      mode_ = &TreeBuilder::AfterBody;
      reprocess_ = tag == "html"_name;
      return;
    case "button"_name:
    case "dd"_name:
    case "dt"_name:
    case "listing"_name:
    case "pre"_name:
    case "select"_name: CloseIfInScope(tag); return;
    case "li"_name: CloseIfInScope(tag, Scope::kListItem); return;
    case "p"_name:
      if (!stack_.HasInScope(tag, Scope::kButton)) InsertImpliedElement(tag);
      return stack_.PopThrough(tag);
    case "form"_name: return EndForm();
    case "a"_name:
    case "nobr"_name: return RunAdoptionAgency(token);
    case "br"_name:
      token.type = TokenType::kStartTag;
      token.attributes.clear();
      return StartTagInBody(token);
    default: return EndOtherElement(token);
  }
}

// Outside templates the form alone is closed, and what is open inside it stays so.
void TreeBuilder::EndForm() {
  if (stack_.Contains("template"_name)) {
    CloseIfInScope("form"_name);
    return;
  }
  const HtmlFormElement* form = form_.Release();
  const std::optional<size_t> index = form ? stack_.IndexOf(*form) : std::nullopt;
  if (!index || !stack_.IsInScope(*index)) return;
  stack_.GenerateImpliedEndTags();
  stack_.Erase(*index);
}

// Any heading's end tag closes any heading.
void TreeBuilder::EndHeading() {
  const size_t index = stack_.FindInnermost(Search::kOther, "h1"_name,
                                            [](const OpenElement& open) { return open.Has(kHeading | kEndsScope); });
  if (stack_[index].Has(kHeading)) stack_.PopToSize(index);
}

void TreeBuilder::EndOtherElement(const Token& token) {
  const size_t index = stack_.FindInnermost(Search::kEndTag, token.name, [&](const OpenElement& open) {
    return open.Has(kSpecial) || open.element->IsHtml(token.name);
  });
  if (index > 0 && stack_[index].element->IsHtml(token.name)) stack_.PopToSize(index);
}

void TreeBuilder::CloseParagraph() { CloseIfInScope("p"_name, Scope::kButton); }

// The standard first generates implied end tags, but only to find parse errors: they are popped either way.
bool TreeBuilder::CloseIfInScope(KnownName tag, Scope scope) {
  if (!stack_.HasInScope(tag, scope)) return false;
  stack_.PopThrough(tag);
  return true;
}

}  // namespace bulkhead::html

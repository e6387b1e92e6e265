// The insertion modes that come before the body, and those for text-only elements and templates.
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/parser/doctype.h"
#include "renderer_process/html/parser/tree_builder.h"

namespace bulkhead::html {
namespace {

// Before the body, these end tags imply the elements up to them, and all others are ignored.
bool IsIgnoredEndTagBeforeBody(const Token& token) {
  return token.type == TokenType::kEndTag && !token.IsEndTag("head"_name) && !token.IsEndTag("body"_name) &&
         !token.IsEndTag("html"_name) && !token.IsEndTag("br"_name);
}

}  // namespace

void TreeBuilder::Initial(Token& token) {
  if (token.type == TokenType::kComment) return InsertComment(token, document_.Get());
  if (token.type == TokenType::kCharacters) {
    TakeLeadingWhitespace(token);
    if (token.text.empty()) return;
  }
  if (token.type != TokenType::kDoctype) {
    document_->SetMode(dom::QuirksMode::kQuirks);
    return Reprocess(&TreeBuilder::BeforeHtml);
  }
  const auto text = [](const std::optional<std::u16string>& part) { return part ? DomString(*part) : DomString(); };
  const Doctype& doctype = token.doctype;
  Attach(*Make<dom::DocumentType>(*document_, text(doctype.name), text(doctype.public_id), text(doctype.system_id)),
         {document_.Get()});
  document_->SetMode(QuirksModeFor(doctype));
  mode_ = &TreeBuilder::BeforeHtml;
}

void TreeBuilder::BeforeHtml(Token& token) {
  if (token.type == TokenType::kDoctype || IsIgnoredEndTagBeforeBody(token)) return;
  if (token.type == TokenType::kComment) return InsertComment(token, document_.Get());
  if (token.type == TokenType::kCharacters) {
    TakeLeadingWhitespace(token);
    if (token.text.empty()) return;
  }
  if (token.IsStartTag("html"_name)) {
    InsertElement(token);
    mode_ = &TreeBuilder::BeforeHead;
    return;
  }
  InsertImpliedElement("html"_name);
  Reprocess(&TreeBuilder::BeforeHead);
}

void TreeBuilder::BeforeHead(Token& token) {
  if (token.type == TokenType::kDoctype || IsIgnoredEndTagBeforeBody(token)) return;
  if (token.type == TokenType::kComment) return InsertComment(token);
  if (token.type == TokenType::kCharacters) {
    TakeLeadingWhitespace(token);
    if (token.text.empty()) return;
  }
  if (token.IsStartTag("html"_name)) return InBody(token);
  if (token.IsStartTag("head"_name)) {
    head_ = &InsertElement(token);
    mode_ = &TreeBuilder::InHead;
    return;
  }
  head_ = &InsertImpliedElement("head"_name);
  Reprocess(&TreeBuilder::InHead);
}

// The start tags that "in head" handles for the other modes too. False for any other token.
bool TreeBuilder::ProcessHeadContent(Token& token) {
  if (token.type != TokenType::kStartTag) return false;
  switch (token.name.Known()) {
    case "base"_name:
    case "basefont"_name:
    case "bgsound"_name:
    case "link"_name:
    case "meta"_name: InsertVoidElement(token); return true;
    case "title"_name: InsertTextElement(token, Tokenizer::State::kRcdata); return true;
    case "noframes"_name:
    case "style"_name: InsertTextElement(token, Tokenizer::State::kRawText); return true;
    case "script"_name: InsertTextElement(token, Tokenizer::State::kScriptData); return true;
    case "template"_name:
      if (!OpenDeclarativeShadowRoot(token)) InsertElement(token);
      formatting_.PushMarker();
      frameset_ok_ = false;
      mode_ = template_modes_.emplace_back(&TreeBuilder::InTemplate);
      return true;
    default: return false;
  }
}

// The template never joins the tree: its contents are the shadow root itself.
// https://html.spec.whatwg.org/#parsing-main-inhead:attr-template-shadowrootmode
bool TreeBuilder::OpenDeclarativeShadowRoot(Token& token) {
  const DomString* mode = allows_shadow_roots_ ? token.FindAttribute("shadowrootmode"_name) : nullptr;
  const bool is_closed = mode && EqualsIgnoringAsciiCase(*mode, "closed");
  if (!mode || !(is_closed || EqualsIgnoringAsciiCase(*mode, "open")) || stack_.size() == 1) return false;
  dom::Element& host = *stack_.Current().element;
  if (host.GetShadowRoot()) return false;
  const DomResult<dom::ShadowRoot*> root =
      dom::ShadowRoot::Attach(host, {.mode = is_closed ? dom::ShadowRootMode::kClosed : dom::ShadowRootMode::kOpen,
                                     .clonable = token.FindAttribute("shadowrootclonable"_name) != nullptr,
                                     .delegates_focus = token.FindAttribute("shadowrootdelegatesfocus"_name) != nullptr,
                                     .serializable = token.FindAttribute("shadowrootserializable"_name) != nullptr});
  if (!root) return false;
  (*root)->is_declarative = (*root)->is_available_to_internals = true;
  auto* holder = Make<HtmlTemplateElement>(host.NodeDocument());
  holder->SetContent(**root);
  stack_.Push(OpenElement(*holder));
  return true;
}

void TreeBuilder::CloseTemplate() {
  if (!stack_.Contains("template"_name)) return;
  stack_.PopThrough("template"_name);
  formatting_.ClearToLastMarker();
  template_modes_.pop_back();
  ResetInsertionMode();
}

void TreeBuilder::InHead(Token& token) {
  if (token.IsEndTag("template"_name)) return CloseTemplate();
  if (token.type == TokenType::kDoctype || token.IsStartTag("head"_name) || IsIgnoredEndTagBeforeBody(token)) return;
  if (token.type == TokenType::kComment) return InsertComment(token);
  if (token.type == TokenType::kCharacters) {
    InsertText(TakeLeadingWhitespace(token));
    if (token.text.empty()) return;
  }
  if (token.IsStartTag("html"_name)) return InBody(token);
  if (ProcessHeadContent(token)) return;
  if (token.IsStartTag("noscript"_name)) {
    if (scripting_) return InsertTextElement(token, Tokenizer::State::kRawText);
    InsertElement(token);
    mode_ = &TreeBuilder::InHeadNoscript;
    return;
  }
  stack_.Pop();
  mode_ = &TreeBuilder::AfterHead;
  reprocess_ = !token.IsEndTag("head"_name);
}

void TreeBuilder::InHeadNoscript(Token& token) {
  switch (token.type) {
    case TokenType::kDoctype: return;
    case TokenType::kComment: return InsertComment(token);
    case TokenType::kCharacters:
      InsertText(TakeLeadingWhitespace(token));
      if (token.text.empty()) return;
      break;
    case TokenType::kStartTag:
      switch (token.name.Known()) {
        case "head"_name:
        case "noscript"_name: return;
        case "html"_name:
        case "basefont"_name:
        case "bgsound"_name:
        case "link"_name:
        case "meta"_name:
        case "noframes"_name:
        case "style"_name: return InHead(token);
        default: break;
      }
      break;
    case TokenType::kEndTag:
      if (!token.IsEndTag("noscript"_name) && !token.IsEndTag("br"_name)) return;
      break;
    case TokenType::kEndOfFile: break;
  }
  stack_.Pop();
  mode_ = &TreeBuilder::InHead;
  reprocess_ = !token.IsEndTag("noscript"_name);
}

void TreeBuilder::AfterHead(Token& token) {
  if (token.type == TokenType::kDoctype || IsIgnoredEndTagBeforeBody(token)) return;
  if (token.IsStartTag("head"_name) || token.IsEndTag("head"_name)) return;
  if (token.type == TokenType::kComment) return InsertComment(token);
  if (token.type == TokenType::kCharacters) {
    InsertText(TakeLeadingWhitespace(token));
    if (token.text.empty()) return;
  }
  if (token.IsStartTag("html"_name)) return InBody(token);
  if (token.IsStartTag("body"_name) || token.IsStartTag("frameset"_name)) {
    InsertElement(token);
    frameset_ok_ = false;
    mode_ = token.IsStartTag("body"_name) ? &TreeBuilder::InBody : &TreeBuilder::InFrameset;
    return;
  }

  // What belongs in the head still goes there.
  const size_t head_index = stack_.size();
  stack_.Push(OpenElement(*head_));
  const bool was_head_content = ProcessHeadContent(token);
  stack_.Erase(head_index);
  if (was_head_content) return;

  InsertImpliedElement("body"_name);
  Reprocess(&TreeBuilder::InBody);
}

void TreeBuilder::Text(Token& token) {
  if (token.type == TokenType::kCharacters) return InsertText(token.text);
  FlushText();
  // A script that the end of the file cuts off never runs.
  if (token.IsEndTag("script"_name)) script_ = stack_.Current().element;
  stack_.Pop();
  mode_ = original_mode_;
  reprocess_ = token.type == TokenType::kEndOfFile;
}

void TreeBuilder::InTemplate(Token& token) {
  switch (token.type) {
    case TokenType::kStartTag: break;
    case TokenType::kEndTag:
      if (token.IsEndTag("template"_name)) CloseTemplate();
      return;
    case TokenType::kEndOfFile:
      if (!stack_.Contains("template"_name)) return Stop();
      CloseTemplate();
      return Reprocess(mode_);
    default: return InBody(token);
  }
  if (ProcessHeadContent(token)) return;

  // The first element says which part of a document the template stands for.
  Mode& mode = template_modes_.back();
  switch (token.name.Known()) {
    case "caption"_name:
    case "colgroup"_name:
    case "tbody"_name:
    case "tfoot"_name:
    case "thead"_name: mode = &TreeBuilder::InTable; break;
    case "col"_name: mode = &TreeBuilder::InColumnGroup; break;
    case "tr"_name: mode = &TreeBuilder::InTableBody; break;
    case "td"_name:
    case "th"_name: mode = &TreeBuilder::InRow; break;
    default: mode = &TreeBuilder::InBody; break;
  }
  Reprocess(mode);
}

}  // namespace bulkhead::html

// The dispatcher, and the ways of inserting nodes that the insertion modes share.
#include "renderer_process/html/parser/tree_builder.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/custom_elements/reaction_scope.h"
#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/parser/element_creation.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::html {
namespace {

// As in Chromium and WebKit, elements nested deeper than this become siblings.
constexpr size_t kMaxParsedDepth = 512;

dom::Text* TextEndingAt(dom::Node& parent, dom::Node* before) {
  return dom::As<dom::Text>(before ? before->PreviousSibling() : parent.LastChild());
}

}  // namespace

TreeBuilder::TreeBuilder(dom::Document& document, Tokenizer& tokenizer, bool scripting)
    : document_(&document), tokenizer_(tokenizer), scripting_(scripting) {}

void TreeBuilder::Trace(Visitor* visitor) const {
  visitor->Trace(document_);
  stack_.Trace(visitor);
  formatting_.Trace(visitor);
  visitor->Trace(head_);
  visitor->Trace(form_);
  visitor->Trace(script_);
  if (context_) visitor->Trace(context_->element);
  visitor->Trace(fragment_);
  visitor->Trace(text_parent_);
  visitor->Trace(text_before_);
}

void TreeBuilder::BeginFragment(dom::Element& context, dom::DocumentFragment& fragment) {
  context_.emplace(context);
  fragment_ = &fragment;
  tokenizer_.SetState(StateInside(context_->tag, scripting_));
  tokenizer_.AllowCdata(context_->Has(kForeign));
  stack_.Push(OpenElement(document_->NewElement("html"_name)));
  if (context_->tag == "template"_name) template_modes_.push_back(&TreeBuilder::InTemplate);
  ResetInsertionMode();
  for (dom::Node* node = &context; node && !form_; node = node->Parent()) form_ = dom::As<HtmlFormElement>(node);
}

void TreeBuilder::BeginPlainText() {
  mode_ = &TreeBuilder::BeforeHtml;
  Token pre = {.type = TokenType::kStartTag, .name = "pre"_name};
  pre.attributes.push_back({"style"_name, DomString::FromUtf8("word-wrap: break-word; white-space: pre-wrap;")});
  Process(pre);
  skip_line_feed_ = false;
  tokenizer_.SetState(Tokenizer::State::kPlainText);
}

Tokenizer::State TreeBuilder::StateInside(KnownName tag, bool scripting) {
  switch (tag) {
    case "title"_name:
    case "textarea"_name: return Tokenizer::State::kRcdata;
    case "style"_name:
    case "xmp"_name:
    case "iframe"_name:
    case "noembed"_name:
    case "noframes"_name: return Tokenizer::State::kRawText;
    case "script"_name: return Tokenizer::State::kScriptData;
    case "noscript"_name: return scripting ? Tokenizer::State::kRawText : Tokenizer::State::kData;
    case "plaintext"_name: return Tokenizer::State::kPlainText;
    default: return Tokenizer::State::kData;
  }
}

// https://html.spec.whatwg.org/#tree-construction-dispatcher
void TreeBuilder::Process(Token& token) {
  if (token.type == TokenType::kCharacters) {
    if (std::exchange(skip_line_feed_, false) && token.text.front() == '\n') token.text.remove_prefix(1);
    if (token.text.empty()) return;
  } else {
    skip_line_feed_ = false;
  }
  do {
    reprocess_ = false;
    const bool foreign = !stack_.empty() && AdjustedCurrentNode().Has(kForeign) && IsForeignContent(token);
    foreign ? InForeignContent(token) : (this->*mode_)(token);
  } while (reprocess_);
  tokenizer_.AllowCdata(!stack_.empty() && AdjustedCurrentNode().Has(kForeign));
}

void TreeBuilder::Stop() {
  FlushText();
  stack_.PopToSize(0);
}

void TreeBuilder::Reprocess(Mode mode) {
  mode_ = mode;
  reprocess_ = true;
}

// https://html.spec.whatwg.org/#reset-the-insertion-mode-appropriately
void TreeBuilder::ResetInsertionMode() {
  const auto mode_inside = [this](KnownName tag, bool last) -> Mode {
    switch (tag) {
      case "td"_name:
      case "th"_name: return last ? nullptr : &TreeBuilder::InCell;
      case "tr"_name: return &TreeBuilder::InRow;
      case "tbody"_name:
      case "thead"_name:
      case "tfoot"_name: return &TreeBuilder::InTableBody;
      case "caption"_name: return &TreeBuilder::InCaption;
      case "colgroup"_name: return &TreeBuilder::InColumnGroup;
      case "table"_name: return &TreeBuilder::InTable;
      case "template"_name: return template_modes_.back();
      case "head"_name: return last ? nullptr : &TreeBuilder::InHead;
      case "body"_name: return &TreeBuilder::InBody;
      case "frameset"_name: return &TreeBuilder::InFrameset;
      case "html"_name: return head_ ? &TreeBuilder::AfterHead : &TreeBuilder::BeforeHead;
      default: return nullptr;
    }
  };
  const size_t index = stack_.FindInnermost(
      Search::kOther, "table"_name, [&](const OpenElement& open) { return mode_inside(open.tag, false) != nullptr; });
  mode_ = mode_inside(index == 0 && context_ ? context_->tag : stack_[index].tag, index == 0);
  if (!mode_) mode_ = &TreeBuilder::InBody;
}

// https://html.spec.whatwg.org/#appropriate-place-for-inserting-a-node
TreeBuilder::InsertionPlace TreeBuilder::AppropriatePlace(size_t target_index) const {
  if (!foster_parenting_ || !stack_[target_index].Has(kFostersContent)) return {&ContainerOf(target_index)};
  size_t index = stack_.size() - 1;
  while (!stack_[index].Has(kEndsTableScope)) --index;
  if (stack_[index].tag != "table"_name) return {&ContainerOf(index)};
  dom::Element* table = stack_[index].element.Get();
  return table->Parent() ? InsertionPlace{table->Parent(), table} : InsertionPlace{&ContainerOf(index - 1)};
}

dom::Node& TreeBuilder::ContainerOf(size_t index) const {
  const OpenElement& entry = stack_[index];
  if (entry.tag == "template"_name) return static_cast<HtmlTemplateElement&>(*entry.element).Content();
  if (index == 0 && fragment_) return *fragment_;
  return *entry.element;
}

// The node is dropped where a script has rearranged the tree so that it cannot go there.
void TreeBuilder::Attach(dom::Node& node, InsertionPlace place) {
  FlushText();
  node.Remove();
  if (node.HasChildNodes() && node.Contains(place.parent)) return;
  if (place.parent->IsDocument() && node.IsElement() && place.parent->FirstElementChild()) return;
  if (place.before && place.before->Parent() != place.parent) place.before = nullptr;
  dom::TreeMutation::Insert(node, *place.parent, place.before);
}

// https://html.spec.whatwg.org/#insert-a-foreign-element
dom::Element& TreeBuilder::InsertElement(Token& token, dom::Namespace name_space) {
  InsertionPlace place = stack_.empty() ? InsertionPlace{document_.Get()} : AppropriatePlace(stack_.size() - 1);
  if (stack_.size() > kMaxParsedDepth && place.parent->ParentElement()) place = {place.parent->Parent()};

  FlushText();
  dom::Element& element =
      CreateParsedElement(place.parent->NodeDocument(), token.name, name_space, token.attributes, fragment_ != nullptr);
  const OpenElement entry(element);
  if (entry.Has(kWatchesParser))
    static_cast<MarkupElement&>(element).BeginParsing(/*in_fragment=*/fragment_ != nullptr);
  if (form_ && !fragment_ && FormControl::IsInstance(element) && !stack_.Contains("template"_name) &&
      !form_->Contains(place.parent)) {
    static_cast<FormControl&>(element).SetParserForm(*form_);
  }
  if (element.IsCustom()) {
    const dom::ReactionScope reactions;
    stack_.Push(entry);
    Attach(element, place);
    return element;
  }
  Attach(element, place);
  stack_.Push(entry);
  return element;
}

dom::Element& TreeBuilder::InsertImpliedElement(KnownName tag) {
  Token token = {.type = TokenType::kStartTag, .name = tag};
  return InsertElement(token);
}

dom::Element& TreeBuilder::InsertVoidElement(Token& token) {
  dom::Element& element = InsertElement(token);
  stack_.Pop();
  return element;
}

// https://html.spec.whatwg.org/#parsing-elements-that-contain-only-text
void TreeBuilder::InsertTextElement(Token& token, Tokenizer::State state) {
  InsertElement(token);
  tokenizer_.SetState(state);
  original_mode_ = std::exchange(mode_, &TreeBuilder::Text);
}

void TreeBuilder::InsertComment(const Token& token, dom::Node* parent) {
  const InsertionPlace place = parent ? InsertionPlace{parent} : AppropriatePlace(stack_.size() - 1);
  Attach(place.parent->NodeDocument().CreateComment(DomString(token.text)), place);
}

// https://html.spec.whatwg.org/#insert-a-character
void TreeBuilder::InsertText(std::u16string_view text) {
  if (text.empty()) return;
  const InsertionPlace place = AppropriatePlace(stack_.size() - 1);
  if (place.parent->IsDocument()) return;
  if (place.parent != text_parent_ || place.before != text_before_) {
    FlushText();
    text_parent_ = place.parent;
    text_before_ = place.before;
  }
  text_ += text;
}

void TreeBuilder::FlushText() {
  if (text_.empty()) return;
  DomString data = texts_.Get(text_);
  text_.clear();
  dom::Node* before = text_before_ && text_before_->Parent() == text_parent_ ? text_before_.Get() : nullptr;
  if (dom::Text* previous = TextEndingAt(*text_parent_, before)) {
    previous->AppendData(data);
  } else {
    dom::TreeMutation::Insert(text_parent_->NodeDocument().CreateTextNode(std::move(data)), *text_parent_, before);
  }
}

void TreeBuilder::FlushTextIfCheap() {
  constexpr size_t kLongText = 64 * 1024;
  const dom::Text* previous = text_.empty() ? nullptr : TextEndingAt(*text_parent_, text_before_.Get());
  if (!previous || previous->Length() < std::max(kLongText, 2 * text_.size())) FlushText();
}

std::u16string_view TreeBuilder::TakeLeadingWhitespace(Token& token) {
  size_t length = 0;
  while (length < token.text.size() && IsAsciiWhitespace(token.text[length])) ++length;
  return std::exchange(token.text, token.text.substr(length)).substr(0, length);
}

bool TreeBuilder::IsAllWhitespace(std::u16string_view text) {
  return std::ranges::all_of(text, [](char16_t c) { return IsAsciiWhitespace(c); });
}

}  // namespace bulkhead::html

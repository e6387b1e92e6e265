#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/html/parser/formatting_list.h"
#include "renderer_process/html/parser/open_elements.h"
#include "renderer_process/html/parser/token.h"
#include "renderer_process/html/parser/tokenizer.h"

namespace bulkhead::html {

class HtmlFormElement;

// Turns tokens into nodes. https://html.spec.whatwg.org/#tree-construction
// Each insertion mode is a function of the same name, in the tree_builder_*.cc file for its part of a document.
// Its owner must have it traced.
class TreeBuilder {
 public:
  // `scripting` decides only how <noscript> is parsed.
  TreeBuilder(dom::Document& document, Tokenizer& tokenizer, bool scripting);

  void Trace(Visitor* visitor) const;

  // Builds into `fragment`, as if inside `context`. https://html.spec.whatwg.org/#html-fragment-parsing-algorithm
  void BeginFragment(dom::Element& context, dom::DocumentFragment& fragment);
  // Takes all further input as the text of a <pre>. https://html.spec.whatwg.org/#read-text
  void BeginPlainText();
  // Lets <template shadowrootmode> attach a shadow root.
  void AllowShadowRoots() { allows_shadow_roots_ = true; }

  // The state in which the tokenizer reads the content of an HTML element.
  static Tokenizer::State StateInside(KnownName tag, bool scripting);
  // Whether the tag is so plainly HTML's that it closes any SVG or MathML.
  static bool BreaksOutOfForeignContent(const Token& token);

  void Process(Token& token);
  // The <script> that the last token closed, which the parser must now prepare.
  dom::Element* TakeScript() {
    if (!script_) return nullptr;
    formatting_.KeepOriginals();
    return script_.Release();
  }

  // Characters are gathered until a node follows them. This puts them in the tree now.
  void FlushText();
  // The same, unless that would copy a long text node yet again for the sake of a little more.
  void FlushTextIfCheap();
  // https://html.spec.whatwg.org/#stop-parsing
  void Stop();

 private:
  using Mode = void (TreeBuilder::*)(Token&);

  struct InsertionPlace {
    dom::Node* parent;
    dom::Node* before = nullptr;
  };

  // tree_builder.cc
  const OpenElement& AdjustedCurrentNode() const {
    return context_ && stack_.size() == 1 ? *context_ : stack_.Current();
  }
  void Reprocess(Mode mode);
  void ResetInsertionMode();
  InsertionPlace AppropriatePlace(size_t target_index) const;
  dom::Node& ContainerOf(size_t index) const;
  void Attach(dom::Node& node, InsertionPlace place);
  dom::Element& InsertElement(Token& token, dom::Namespace name_space = dom::Namespace::kHtml);
  dom::Element& InsertImpliedElement(KnownName tag);
  dom::Element& InsertVoidElement(Token& token);
  void InsertTextElement(Token& token, Tokenizer::State state);
  void InsertComment(const Token& token, dom::Node* parent = nullptr);
  void InsertText(std::u16string_view text);
  static std::u16string_view TakeLeadingWhitespace(Token& token);
  static bool IsAllWhitespace(std::u16string_view text);
  static bool IsNull(const Token& token) { return token.text.front() == '\0'; }

  // tree_builder_head.cc
  void Initial(Token& token);
  void BeforeHtml(Token& token);
  void BeforeHead(Token& token);
  void InHead(Token& token);
  void InHeadNoscript(Token& token);
  void AfterHead(Token& token);
  void Text(Token& token);
  void InTemplate(Token& token);
  bool ProcessHeadContent(Token& token);
  bool OpenDeclarativeShadowRoot(Token& token);
  void CloseTemplate();

  // tree_builder_body.cc
  void InBody(Token& token);
  void CharactersInBody(const Token& token);
  void StartTagInBody(Token& token);
  void EndTagInBody(Token& token);
  void StartRootElementAgain(Token& token);
  void StartFrameset(Token& token);
  void StartListItem(Token& token);
  void StartAnchor(Token& token);
  void StartSelectContent(Token& token);
  void EndForm();
  void EndHeading();
  void EndOtherElement(const Token& token);
  void CloseParagraph();
  bool CloseIfInScope(KnownName tag, Scope scope = Scope::kDefault);
  static bool IsHiddenInput(const Token& token);

  // tree_builder_formatting.cc
  void InsertFormattingElement(Token& token);
  void ReconstructFormatting();
  void RunAdoptionAgency(const Token& token);
  void AdoptFurthestBlock(size_t entry, size_t open_index, size_t furthest_index);

  // tree_builder_table.cc
  void InTable(Token& token);
  void InTableText(Token& token);
  void InCaption(Token& token);
  void InColumnGroup(Token& token);
  void InTableBody(Token& token);
  void InRow(Token& token);
  void InCell(Token& token);
  bool StartTagInTable(Token& token);
  void FosterParent(Token& token);
  bool CloseTablePart(KnownName tag, Mode next);

  // tree_builder_end.cc
  void AfterBody(Token& token);
  void AfterAfterBody(Token& token);
  void InFrameset(Token& token);
  void AfterFrameset(Token& token);
  void AfterAfterFrameset(Token& token);

  // tree_builder_foreign.cc
  bool IsForeignContent(const Token& token) const;
  void InForeignContent(Token& token);
  void InsertForeignElement(Token& token, dom::Namespace name_space);

  Member<dom::Document> document_;
  Tokenizer& tokenizer_;
  Mode mode_ = &TreeBuilder::Initial;
  Mode original_mode_ = nullptr;
  std::vector<Mode> template_modes_;
  OpenElements stack_;
  FormattingList formatting_;
  Member<dom::Element> head_;
  Member<HtmlFormElement> form_;
  Member<dom::Element> script_;
  std::optional<OpenElement> context_;
  Member<dom::DocumentFragment> fragment_;  // It takes the children of the root <html>, which saves moving them.
  std::u16string table_text_;
  std::u16string text_;
  StringCache<DomString> texts_;
  Member<dom::Node> text_parent_;
  Member<dom::Node> text_before_;
  bool scripting_;
  bool frameset_ok_ = true;
  bool allows_shadow_roots_ = false;
  bool foster_parenting_ = false;
  bool skip_line_feed_ = false;
  bool reprocess_ = false;
};

}  // namespace bulkhead::html

#include "renderer_process/html/parser/html_parser.h"

#include <utility>

#include "base/trace_event.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/elements/html_script_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/parser/preload_scanner.h"
#include "renderer_process/html/scripts/script_loader.h"

namespace bulkhead::html {
namespace {

// For markup that is all there and whose scripts do not run. It lives on the stack, so that a loop of small innerHTML
// assignments reuses its memory at once.
class OneShotParser {
 public:
  OneShotParser(dom::Document& document, bool scripting, bool allows_shadow_roots)
      : builder_(document, tokenizer_, scripting) {
    if (allows_shadow_roots) builder_.AllowShadowRoots();
  }
  ~OneShotParser() { root_->builder = nullptr; }

  TreeBuilder& Builder() { return builder_; }

  void Parse(DomStringView markup) {
    // In slices, so that the tokenizer's two-byte copy stays in the processor's cache.
    constexpr size_t kSlice = 16 * 1024;
    InputStream input;
    for (size_t at = 0;; at += kSlice) {
      input.Append(markup.Substring(at, kSlice));
      if (at + kSlice >= markup.size()) input.Close();
      while (Token* token = tokenizer_.Next(input)) {
        builder_.Process(*token);
        if (token->type == TokenType::kEndOfFile) return builder_.Stop();
      }
    }
  }

 private:
  // The collector finds this on the stack, and through it what the builder keeps in vectors.
  struct Root final : GcObject {
    explicit Root(const TreeBuilder& traced) : builder(&traced) {}
    void Trace(Visitor* visitor) const override {
      if (builder) builder->Trace(visitor);
    }

    const TreeBuilder* builder;
  };

  Tokenizer tokenizer_;
  TreeBuilder builder_;
  Root* root_ = Make<Root>(builder_);
};

}  // namespace

HtmlDocument& ParseDocument(DomStringView markup, dom::DocumentInit init, bool allows_shadow_roots) {
  HtmlDocument& document = *Make<HtmlDocument>(std::move(init));
  OneShotParser(document, /*scripting=*/false, allows_shadow_roots).Parse(markup);
  return document;
}

dom::DocumentFragment& ParseFragment(dom::Element& context, DomStringView markup, bool allows_shadow_roots) {
  dom::Document& owner = context.NodeDocument();
  dom::Document& document = context.IsHtml("template"_name) ? owner.TemplateDocument() : owner;
  dom::DocumentFragment& fragment = document.CreateDocumentFragment();
  OneShotParser parser(document, /*scripting=*/document.Host() != nullptr, allows_shadow_roots);
  parser.Builder().BeginFragment(context, fragment);
  parser.Parse(markup);
  return fragment;
}

HtmlParser::HtmlParser(HtmlDocument& document, Source source)
    : document_(&document), source_(source), builder_(document, tokenizer_, document.ScriptingEnabled()) {
  builder_.AllowShadowRoots();
}

HtmlParser::~HtmlParser() = default;

void HtmlParser::Trace(Visitor* visitor) const {
  DocumentParser::Trace(visitor);
  visitor->Trace(document_);
  builder_.Trace(visitor);
}

void HtmlParser::Append(DomStringView text) {
  if (stopped_) return;
  input_.Append(text);
  if (preload_scanner_ && IsBlocked()) return preload_scanner_->Scan(text, *document_);
  preload_scanner_.reset();
  Resume();
}

void HtmlParser::Finish() {
  (suspended_.empty() ? input_ : suspended_.front()).Close();
  Resume();
}

void HtmlParser::Abort() {
  if (std::exchange(stopped_, true)) return;
  blocking_script_ = nullptr;
  if (!building_) builder_.Stop();
}

// https://html.spec.whatwg.org/#document-write-steps
void HtmlParser::Write(DomStringView text) {
  const bool was_blocked = IsBlocked();
  input_.Append(text);
  Pump();
  builder_.FlushTextIfCheap();
  if (IsBlocked()) PreloadScanner().Scan(was_blocked ? text : DomStringView(input_.Unread()), *document_);
}

void HtmlParser::Resume() {
  if (IsRunning() || stopped_) return;
  const trace::Scope traced("loading", "parse HTML");
  if (!std::exchange(started_, true) && source_ == Source::kPlainText) builder_.BeginPlainText();
  Pump();
  builder_.FlushTextIfCheap();
  if (IsBlocked() && !preload_scanner_ && !stopped_) {
    preload_scanner_ = std::make_unique<PreloadScanner>();
    preload_scanner_->Scan(input_.Unread(), *document_);
  }
}

void HtmlParser::Pump() {
  ++depth_;
  bool at_end = false;
  while (!stopped_ && !at_end) {
    if (IsBlocked()) {
      if (!RunBlockingScript()) break;
      continue;
    }
    Token* token = tokenizer_.Next(input_);
    if (!token) break;
    at_end = token->type == TokenType::kEndOfFile;
    if (token->IsStartTag("script"_name) && suspended_.empty()) script_position_ = input_.Position();
    building_ = true;
    builder_.Process(*token);
    building_ = false;
    if (dom::Element* script = builder_.TakeScript()) PrepareScript(*script);
  }
  --depth_;
  if (!at_end || stopped_) return;
  Abort();
  document_->DidFinishParsing();
}

// A script that another has written waits until the writer is done.
bool HtmlParser::RunBlockingScript() {
  if (!suspended_.empty() || !blocking_script_->IsReady() || document_->HasStyleSheetBlockingScripts()) return false;
  PushInsertionPoint();
  blocking_script_.Release()->Execute();
  PopInsertionPoint();
  return true;
}

// https://html.spec.whatwg.org/#scriptEndTag
void HtmlParser::PrepareScript(dom::Element& script) {
  if (!document_->ScriptingEnabled()) return;
  PushInsertionPoint();
  scheduler::EventLoop::Current().PerformMicrotaskCheckpoint();
  if (!stopped_) ScriptLoaderOf(script).Prepare(this, script_position_);
  PopInsertionPoint();
}

void HtmlParser::PushInsertionPoint() { suspended_.push_back(std::exchange(input_, {})); }

void HtmlParser::PopInsertionPoint() {
  const InputStream written = std::exchange(input_, std::move(suspended_.back()));
  suspended_.pop_back();
  if (!written.Unread().empty()) input_.Prepend(written.Unread());
}

}  // namespace bulkhead::html

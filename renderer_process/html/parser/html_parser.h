#pragma once

#include <memory>
#include <vector>

#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/html/parser/document_parser.h"
#include "renderer_process/html/parser/input_stream.h"
#include "renderer_process/html/parser/tokenizer.h"
#include "renderer_process/html/parser/tree_builder.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::html {

class HtmlDocument;
class PreloadScanner;

// Parses all of `markup` at once, into a document that has no frame, so nothing in it loads or runs.
HtmlDocument& ParseDocument(DomStringView markup, dom::DocumentInit init = {}, bool allows_shadow_roots = false);
// https://html.spec.whatwg.org/#html-fragment-parsing-algorithm
dom::DocumentFragment& ParseFragment(dom::Element& context, DomStringView markup, bool allows_shadow_roots = false);

// Feeds a document's text through the tokenizer and the tree builder as it arrives, and stops for scripts, which may
// write more. https://html.spec.whatwg.org/#overview-of-the-parsing-model
class HtmlParser final : public DocumentParser {
 public:
  enum class Source : uint8_t { kNetwork, kPlainText, kScript };

  HtmlParser(HtmlDocument& document, Source source);
  ~HtmlParser() override;

  void Trace(Visitor* visitor) const override;

  void Append(DomStringView text) override;
  void Finish() override;
  void Abort() override;
  void Resume() override;

  HtmlDocument& GetDocument() const override { return *document_; }
  bool IsScriptCreated() const { return source_ == Source::kScript; }
  bool IsRunning() const { return depth_ > 0; }
  // https://html.spec.whatwg.org/#insertion-point
  bool HasInsertionPoint() const {
    return !building_ && (!suspended_.empty() || (IsScriptCreated() && !input_.IsClosed()));
  }
  void Write(DomStringView text);

  size_t ScriptNestingLevel() const override { return suspended_.size(); }

 private:
  void Pump();
  bool RunBlockingScript();
  void PrepareScript(dom::Element& script);
  void PushInsertionPoint();
  void PopInsertionPoint();

  Member<HtmlDocument> document_;
  Source source_;
  Tokenizer tokenizer_;
  TreeBuilder builder_;
  // While a script runs, `input_` holds only what it writes, and the text after the insertion point waits here.
  InputStream input_;
  std::vector<InputStream> suspended_;
  std::unique_ptr<PreloadScanner> preload_scanner_;
  TextPosition script_position_;
  uint32_t depth_ = 0;  // Of calls to Pump().
  bool building_ = false;
  bool started_ = false;
  bool stopped_ = false;
};

}  // namespace bulkhead::html

#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/module_host.h"
#include "renderer_process/html/parser/input_stream.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::html {

class HtmlDocument;
class DocumentParser;

enum class ScriptType : uint8_t { kClassic, kModule, kImportMap, kDataBlock };

// These take a <script>'s attributes, which are null if absent.
ScriptType ClassifyScript(const DomString* type, const DomString* language);
loader::Request ScriptRequest(Url url, const DomString* cross_origin, ScriptType type = ScriptType::kClassic);

// The state of one HTML or SVG <script>, from its insertion to its run.
// https://html.spec.whatwg.org/#script-processing-model
class ScriptLoader final : public GcObject {
 public:
  explicit ScriptLoader(dom::Element& element) : element_(&element) {}

  void Trace(Visitor* visitor) const override;

  // A script that is parsed by innerHTML never runs.
  void MarkParserInserted(bool in_fragment);
  void AllowToRun() { parser_inserted_ = already_started_ = false; }
  void CopyStateTo(ScriptLoader& copy) const { copy.already_started_ = already_started_; }
  bool ForcesAsync() const { return force_async_; }
  void ClearForceAsync() { force_async_ = false; }

  // The element has been connected, or has gained text or a source. That starts it, unless it is the parser's.
  void DidGainContent();
  // https://html.spec.whatwg.org/#prepare-the-script-element; `parser` is null if a script has inserted it.
  void Prepare(DocumentParser* parser, TextPosition position = {});
  bool IsReady() const { return ready_; }
  // https://html.spec.whatwg.org/#execute-the-script-element
  void Execute();

 private:
  enum class Schedule : uint8_t { kAsync, kInOrder, kDeferred, kBlocking };

  const DomString* Source() const;
  loader::Request RequestFor(Url url, bool is_parser_inserted) const;
  bool IsForAnotherEvent() const;
  Schedule TakeTurn(DocumentParser* parser);
  dom::ModuleHost::GraphCallback AwaitModule(DocumentParser* parser);
  void BecomeReady(Schedule schedule);
  void Fetch(const DomString& source, DocumentParser* parser);
  void DidFetch(loader::FetchResult result, const loader::Request& request, Schedule schedule);

  Member<dom::Element> element_;
  Member<HtmlDocument> document_;  // The one that it was prepared in.
  std::unique_ptr<loader::FetchHandle> fetch_;
  std::optional<dom::ClassicScript> script_;  // Absent if the fetch failed.
  Member<dom::ModuleScript> module_;          // Likewise.
  ScriptType type_ = ScriptType::kClassic;
  bool parser_inserted_ = false;
  bool force_async_ = true;
  bool already_started_ = false;
  bool external_ = false;
  bool ready_ = false;
};

}  // namespace bulkhead::html

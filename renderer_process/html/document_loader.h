#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/url/url.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::html {

class DocumentDecoder;

// What a navigation's response says about its document.
struct DocumentSource {
  Url url;
  std::string mime_type = "text/html";  // The essence, after sniffing.
  std::string charset = {};             // Content-Type's parameter, if it has one.
  std::string referrer = {};
  bool is_in_plugin_element = false;
  std::optional<Encoding> default_encoding = {};  // The user's choice, for a document that declares none.
};

// Turns one response body into a document: HTML, XML, or the page that shows a text or an image. It needs the thread's
// scheduler::EventLoop.
// https://html.spec.whatwg.org/#loading-documents
class DocumentLoader {
 public:
  // The document starts out empty and "loading", and does not use `host` before the first Append() or Finish(), so
  // there is time to give it a window.
  DocumentLoader(const DocumentSource& source, dom::DocumentHost* host);
  ~DocumentLoader();
  DocumentLoader(const DocumentLoader&) = delete;
  DocumentLoader& operator=(const DocumentLoader&) = delete;

  HtmlDocument& GetDocument() const { return *document_; }

  // Call these from a task, since they parse at once and may run scripts. Bytes may be split anywhere.
  void Append(std::string_view bytes);
  // The body has ended, whole or not. The host's DidLoadDomContent() and DidLoad() follow, in later tasks.
  void Finish();
  // Parses no further and drops the scripts that still wait, keeping what there is. There will be no load event.
  void Stop();

  // See DocumentDecoder.
  bool MayHaveMisread() const;

 private:
  void Parse(std::string_view bytes, bool at_end);
  void ShowImage();

  Persistent<HtmlDocument> document_;
  Persistent<DocumentParser> parser_;         // Null for an image.
  std::unique_ptr<DocumentDecoder> decoder_;  // Likewise.
  std::string image_bytes_;
  bool ended_ = false;
};

}  // namespace bulkhead::html

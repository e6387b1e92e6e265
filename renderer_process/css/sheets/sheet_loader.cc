#include "renderer_process/css/sheets/sheet_loader.h"

#include <algorithm>

#include "renderer_process/css/syntax/sheet_encoding.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"

namespace bulkhead::css {
namespace {

// Sheets that each import the next twice would otherwise make a fetch for every path through them.
constexpr size_t kMaxFetchesPerSheet = 1000;
constexpr size_t kMaxImportDepth = 32;

// https://html.spec.whatwg.org/#link-type-stylesheet:process-the-linked-resource
bool HasStyleSheetType(const loader::Response& response, bool quirks) {
  return response.mime_type == "text/css" || response.mime_type.empty() ||
         (quirks && response.type == loader::ResponseType::kBasic);
}

}  // namespace

SheetLoader::SheetLoader(dom::Document& document, std::move_only_function<void(bool)> done)
    : document_(document), done_(std::move(done)) {}

void SheetLoader::StartWithSheet(std::shared_ptr<StyleSheet> sheet) {
  sheet_ = std::move(sheet);
  FetchImports(*sheet_, {.encoding = Encoding::ForLabel(document_.CharacterSet())});
  FinishIfIdle();
}

void SheetLoader::StartWithRequest(loader::Request request) {
  referrer_policy_ = request.referrer_policy;
  Fetch(std::move(request), sheet_, {.encoding = Encoding::ForLabel(document_.CharacterSet())});
  FinishIfIdle();
}

void SheetLoader::Fetch(loader::Request request, std::shared_ptr<StyleSheet>& destination, Importer importer) {
  const Url& url = request.url;
  if (std::ranges::contains(importer.chain, url.Href())) return;
  if (!document_.Host() || fetches_.size() == kMaxFetchesPerSheet || importer.chain.size() > kMaxImportDepth) {
    if (std::exchange(ok_, false) && document_.Host())
      document_.Host()->Warn("A style sheet may import 1,000 others, 32 deep. " + url.Href() + " is left out.");
    return;
  }
  importer.chain.emplace_back(url.Href());
  ++pending_;
  auto on_done = [this, &destination, importer = std::move(importer),
                  keep_alive = Persistent<dom::Document>(&document_)](const loader::FetchResult& result) mutable {
    DidFetch(result, destination, std::move(importer));
    --pending_;
    FinishIfIdle();
  };
  fetches_.push_back(document_.Host()->GetFetcher().Start(std::move(request), {.on_done = std::move(on_done)}));
}

void SheetLoader::DidFetch(const loader::FetchResult& result, std::shared_ptr<StyleSheet>& destination,
                           Importer importer) {
  const bool quirks = document_.InQuirksMode();
  if (!result || !result->IsOk() || !HasStyleSheetType(*result, quirks)) {
    ok_ = false;
    if (result && result->IsOk() && document_.Host()) {
      document_.Host()->Warn("Refused the style sheet " + importer.chain.back() + ", whose type is " +
                             result->mime_type);
    }
    return;
  }
  importer.encoding = EncodingOfSheet(result->body, result->charset, importer.encoding);
  const bool is_plain_ascii = importer.encoding == Encoding::Utf8() && IsAscii(result->body);
  std::string text = is_plain_ascii ? result->body : DomStringView(importer.encoding->Decode(result->body)).ToUtf8();
  destination =
      std::make_shared<StyleSheet>(std::move(text), ParserContext{std::make_shared<Url>(result->url), quirks});
  destination->href = importer.chain.back();
  destination->is_opaque = result->type == loader::ResponseType::kOpaque;
  FetchImports(*destination, importer);
}

void SheetLoader::FetchImports(StyleSheet& sheet, const Importer& importer) {
  for (GroupRule* import : sheet.Imports()) {
    const std::optional<Url> url = Url::Parse(*import->import_url, sheet.Context().base_url.get());
    if (!url || import->import_url->empty()) continue;
    Fetch({.url = *url, .destination = loader::Destination::kStyle, .referrer_policy = referrer_policy_},
          import->imported, importer);
  }
}

void SheetLoader::FinishIfIdle() {
  if (pending_ == 0) std::exchange(done_, nullptr)(ok_);
}

}  // namespace bulkhead::css

#include "renderer_process/html/document_loader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/http/mime_type.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/html/parser/document_decoder.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/html/xml/xml_parser.h"

namespace bulkhead::html {
namespace {

Encoding FallbackEncoding(const DocumentSource& source) {
  if (source.url.Scheme() == "about" || IsJsonMimeType(source.mime_type)) return Encoding::Utf8();
  const bool is_utf8 = source.url.Scheme() == "file" || IsXmlMimeType(source.mime_type);
  return source.default_encoding.value_or(is_utf8 ? Encoding::Utf8() : Encoding::Windows1252());
}

}  // namespace

DocumentLoader::DocumentLoader(const DocumentSource& source, dom::DocumentHost* host)
    : document_(Make<HtmlDocument>(dom::DocumentInit{.is_html = !IsXmlMimeType(source.mime_type),
                                                     .content_type = source.mime_type,
                                                     .url = source.url,
                                                     .host = host})) {
  document_->SetReferrer(source.referrer);
  if (source.is_in_plugin_element) document_->MarkInPluginElement();
  const bool is_xml = !document_->IsHtmlDocument();
  if (is_xml || !IsSupportedImageType(source.mime_type)) {
    const bool is_html = source.mime_type == "text/html";
    using enum DocumentDecoder::Syntax;
    decoder_ = std::make_unique<DocumentDecoder>(Encoding::ForLabel(source.charset), FallbackEncoding(source),
                                                 is_xml    ? kXml
                                                 : is_html ? kHtml
                                                           : kText);
    if (is_xml) {
      parser_ = Make<XmlParser>(*document_);
    } else {
      parser_ = Make<HtmlParser>(*document_, is_html ? HtmlParser::Source::kNetwork : HtmlParser::Source::kPlainText);
    }
  }
  document_->DidStartParsing(parser_.Get());
}

DocumentLoader::~DocumentLoader() = default;

void DocumentLoader::Append(std::string_view bytes) {
  if (ended_) return;
  if (parser_) return Parse(bytes, /*at_end=*/false);
  image_bytes_ += bytes;
}

void DocumentLoader::Finish() {
  if (std::exchange(ended_, true)) return;
  if (!parser_) return ShowImage();
  // A script may destroy this loader.
  DocumentParser& parser = *parser_;
  Parse({}, /*at_end=*/true);
  parser.Finish();
}

void DocumentLoader::Stop() {
  ended_ = true;
  document_->AbortLoading();
}

bool DocumentLoader::MayHaveMisread() const { return decoder_ && decoder_->MayHaveMisread(); }

void DocumentLoader::Parse(std::string_view bytes, bool at_end) {
  const DomStringView text = decoder_->Decode(bytes, at_end);
  document_->SetCharacterSet(decoder_->GetEncoding().Name());
  parser_->Append(text);
}

// https://html.spec.whatwg.org/#read-media
void DocumentLoader::ShowImage() {
  HtmlDocument& document = *document_;
  const auto append = [&](dom::Node& parent, KnownName tag, std::string_view style) -> dom::Element& {
    dom::Element& element = document.NewElement(tag);
    if (!style.empty()) element.SetAttributeValue("style"_name, DomString::FromLatin1(style));
    dom::TreeMutation::Insert(element, parent, nullptr);
    return element;
  };
  dom::Element& root = append(document, "html"_name, "height: 100%;");
  append(root, "head"_name, {});
  dom::Element& body = append(
      root, "body"_name, document.IsInPluginElement() ? "" : "margin: 0; height: 100%; background-color: #0e0e0e;");
  dom::Element& picture = append(body, "img"_name,
                                 document.IsInPluginElement()
                                     ? "position: absolute; inset: 0; width: 100%; height: 100%;"
                                     : "position: absolute; inset: 0; margin: auto; max-width: 100%; max-height: 100%; "
                                       "object-fit: contain; background-color: #e6e6e6;");
  document.GetImageCache().Add(document.GetUrl(), std::move(image_bytes_));
  picture.SetAttributeValue("src"_name, DomString::FromLatin1(document.UrlString()));

  const std::string& path = document.GetUrl().Pathname();
  if (!document.GetUrl().Record().has_opaque_path)
    document.SetTitle(DomString::FromLatin1(path.substr(path.rfind('/') + 1)));
  document.DidFinishParsing();
}

}  // namespace bulkhead::html

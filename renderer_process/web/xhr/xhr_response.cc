// How an XMLHttpRequest shows its response. https://xhr.spec.whatwg.org/#xmlhttprequest-response
#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/markup_insertion.h"
#include "renderer_process/html/parser/encoding_prescan.h"
#include "renderer_process/html/xml/xml_parser.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/fetch/headers.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/xhr/xml_http_request.h"

namespace bulkhead::web {

void XmlHttpRequest::ClearResponse() {
  response_.reset();
  text_.reset();
  response_object_.reset();
  response_document_ = nullptr;
}

DomString XmlHttpRequest::StatusText() const {
  return response_ ? DomString::FromLatin1(response_->status_text) : DomString();
}

Nullable<DomString> XmlHttpRequest::GetResponseHeader(const DomString& name) const {
  if (!response_) return {};
  return response_->headers.Get(name.ToUtf8()).transform(DomString::FromLatin1);
}

DomString XmlHttpRequest::GetAllResponseHeaders() const {
  if (!response_) return {};
  DomStringBuilder lines;
  // Pages have come to expect the order of the upper-case names.
  HeaderPairs pairs = Make<Headers>(Headers::Guard::kNone, response_->headers)->Entries();
  std::ranges::stable_sort(pairs, {}, [](const auto& pair) { return ToAsciiUpper(pair.first.ToUtf8()); });
  for (const auto& [name, value] : pairs) {
    lines.Append(name);
    lines.Append(": ");
    lines.Append(value);
    lines.Append("\r\n");
  }
  return lines.Build();
}

DomResult<void> XmlHttpRequest::OverrideMimeType(const std::string& type) {
  if (state_ >= kLoading) return Fail(DomError::kInvalidState, "The response has begun to load.");
  override_mime_type_ = MimeType::Parse(type).or_else([] { return MimeType::Parse("application/octet-stream"); });
  return {};
}

DomResult<void> XmlHttpRequest::SetResponseType(const std::string& type) {
  // An attribute of an enumeration ignores any other value.
  if (!std::ranges::contains(std::array{"", "arraybuffer", "blob", "document", "json", "text"}, type)) return {};
  if (type == "document" && !global_->IsWindow()) return {};
  if (state_ >= kLoading) return Fail(DomError::kInvalidState, "The response has begun to load.");
  if (synchronous_ && global_->IsWindow())
    return Fail(DomError::kInvalidAccess, "A synchronous request cannot have a responseType.");
  response_type_ = type;
  return {};
}

ScriptValue* XmlHttpRequest::GetResponse(ScriptRealm& realm) {
  if (WantsText()) return &realm.NewValue(ResponseText().value_or(DomString()));
  if (state_ != kDone || !response_) return nullptr;
  if (response_object_) return *response_object_;
  ScriptValue* value = nullptr;
  if (response_type_ == "arraybuffer") {
    value = &realm.NewArrayBuffer(std::move(response_->body));
  } else if (response_type_ == "blob") {
    value = &realm.NewValue(*Make<Blob>(std::move(response_->body), FinalMimeType().Serialize()));
  } else if (response_type_ == "json") {
    value = realm.ParseJson(Utf8Decode(response_->body)).value_or(nullptr);
  } else if (dom::Document* document = ResponseXml(realm).value_or(nullptr)) {
    value = &realm.NewValue(*document);
  }
  response_object_ = value;
  return value;
}

DomResult<DomString> XmlHttpRequest::ResponseText() {
  if (!WantsText()) return Fail(DomError::kInvalidState, "The responseType is not '' or 'text'.");
  if (state_ < kLoading || !response_) return DomString();
  if (response_->body.size() > DomString::kMaxLength) return Fail(DomError::kRangeError, "The text is too long.");
  if (!text_) text_ = DecodeBody();
  return *text_;
}

// https://xhr.spec.whatwg.org/#document-response
DomResult<dom::Document*> XmlHttpRequest::ResponseXml(ScriptRealm& realm) {
  if (!response_type_.empty() && response_type_ != "document") {
    return Fail(DomError::kInvalidState, "The responseType is not '' or 'document'.");
  }
  if (state_ != kDone || !response_) return nullptr;
  const std::string type = FinalMimeType().Essence();
  if (IsXmlMimeType(type) && !response_document_) {
    dom::Document& document =
        realm.GetDocument().NewDocument({.is_html = false, .content_type = type, .url = response_->url});
    if (!html::ParseXml(DecodeBody().ToUtf8(), document, "UTF-8")) return nullptr;
    response_document_ = &document;
  }
  if (!IsXmlMimeType(type) && (response_type_.empty() || type != "text/html")) return nullptr;
  if (!response_document_) {
    response_document_ = *Make<html::DomParser>(realm.GetDocument())->ParseFromString(DecodeBody(), "text/html");
    response_document_->SetUrl(response_->url);
  }
  return response_document_.Get();
}

size_t XmlHttpRequest::ExpectedLength() const {
  // Content-Length counts compressed bytes, and we count them decompressed.
  if (response_->headers.Has("Content-Encoding")) return 0;
  const std::string text = response_->headers.Get("Content-Length").value_or("");
  size_t length = 0;
  std::from_chars(text.data(), text.data() + text.size(), length);
  return length;
}

MimeType XmlHttpRequest::FinalMimeType() const {
  if (override_mime_type_) return *override_mime_type_;
  return *MimeType::Extract(response_->headers).or_else([] { return MimeType::Parse("text/xml"); });
}

// https://xhr.spec.whatwg.org/#final-charset; where there is none, a document may name its own.
Encoding XmlHttpRequest::FinalEncoding() const {
  std::string_view label = response_->charset;
  if (override_mime_type_) label = override_mime_type_->Parameter("charset").value_or(label);
  const std::string& bytes = response_->body;
  if (const auto named = Encoding::ForBom(bytes).or_else([label] { return Encoding::ForLabel(label); })) return *named;
  if (response_type_ == "text") return Encoding::Utf8();
  const std::string type = FinalMimeType().Essence();
  if (IsXmlMimeType(type)) return html::XmlDeclarationEncoding(bytes).value_or(Encoding::Utf8());
  html::EncodingPrescan prescan;
  if (response_type_ == "document") prescan.Scan(bytes);
  return prescan.Found().value_or(Encoding::Utf8());
}

// https://xhr.spec.whatwg.org/#text-response
DomString XmlHttpRequest::DecodeBody() const {
  const std::string& bytes = response_->body;
  const Encoding encoding = FinalEncoding();
  if (encoding == Encoding::Utf8() && state_ == kDone) return Utf8Decode(bytes);
  // Until the end, a character that is cut in two is held back.
  std::u16string text;
  TextDecoder(encoding).Decode(bytes, /*flush=*/state_ == kDone, text);
  return DomString(text);
}

}  // namespace bulkhead::web

#include "renderer_process/web/encoding/text_codecs.h"

#include "base/ascii.h"
#include "base/base64.h"
#include "renderer_process/web/byte_string.h"

namespace bulkhead::web {

DomString Utf8Decode(std::string_view bytes) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return DomString::FromUtf8(bytes.starts_with(kBom) ? bytes.substr(kBom.size()) : bytes);
}

DomString DecodeScriptSource(std::string_view bytes) {
  const std::optional<Encoding> marked = Encoding::ForBom(bytes);
  return marked ? DomString(marked->Decode(bytes)) : DomString::FromUtf8(bytes);
}

DomResult<std::string> Btoa(const DomString& data) {
  const DomResult<std::string> bytes = ToByteString(data);
  if (!bytes) return Fail(DomError::kInvalidCharacter, "The string has characters outside of the Latin1 range.");
  return Base64Encode(*bytes);
}

DomResult<DomString> Atob(const std::string& data) {
  const std::optional<std::string> bytes = ForgivingBase64Decode(data);
  if (!bytes) return Fail(DomError::kInvalidCharacter, "The string to be decoded is not correctly encoded.");
  return DomString::FromLatin1(*bytes);
}

DomResult<TextDecoderObject*> TextDecoderObject::Create(const std::optional<std::string>& label,
                                                        const TextDecoderOptions& options) {
  const std::optional<Encoding> encoding = label ? Encoding::ForLabel(*label) : Encoding::Utf8();
  if (!encoding || encoding->Name() == "replacement") {
    return Fail(DomError::kRangeError, "The encoding label provided ('" + *label + "') is invalid.");
  }
  return Make<TextDecoderObject>(*encoding, options);
}

TextDecoderObject::TextDecoderObject(Encoding encoding, const TextDecoderOptions& options)
    : options_(options), decoder_(encoding, options.ignore_bom ? TextDecoder::Bom::kKeep : TextDecoder::Bom::kStrip) {}

std::string TextDecoderObject::EncodingName() const { return ToAsciiLower(decoder_.GetEncoding().Name()); }

DomResult<DomString> TextDecoderObject::Decode(const std::optional<BufferSource>& input,
                                               const TextDecodeOptions& options) {
  std::u16string text;
  const bool valid = decoder_.Decode(input ? input->Bytes() : "", /*flush=*/!options.stream, text);
  if (!valid && options_.fatal) return Fail(DomError::kTypeError, "The encoded data was not valid.");
  return DomString(text);
}

}  // namespace bulkhead::web

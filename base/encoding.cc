#include "base/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/utf16.h>

#include <algorithm>

#include "base/ascii.h"
#include "base/check.h"
#include "base/encoding_labels.h"
#include "base/unicode.h"

namespace bulkhead {
namespace {

UConverter* OpenConverter(const char* icu_name) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* converter = ucnv_open(icu_name, &status);
  CHECK(U_SUCCESS(status));
  return converter;
}

// ICU's own substitute is U+001A for some encodings, and it does not tell that it was used.
void WriteReplacementCharacter(const void* valid, UConverterToUnicodeArgs* arguments, const char*, int32_t,
                               UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *static_cast<bool*>(const_cast<void*>(valid)) = false;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
}

}  // namespace

std::optional<Encoding> Encoding::ForLabel(std::string_view label) {
  const std::string wanted = ToAsciiLower(TrimAsciiWhitespace(label));
  if (wanted.empty()) return std::nullopt;
  for (const EncodingRecord& record : kEncodings) {
    if (EqualsIgnoringAsciiCase(record.name, wanted) || std::ranges::contains(Split(record.labels, ' '), wanted)) {
      return Encoding(record);
    }
  }
  return std::nullopt;
}

std::optional<Encoding> Encoding::ForBom(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return Utf8();
  if (bytes.starts_with("\xFE\xFF")) return ForLabel("UTF-16BE");
  if (bytes.starts_with("\xFF\xFE")) return ForLabel("UTF-16LE");
  return std::nullopt;
}

Encoding Encoding::Utf8() { return Encoding(kEncodings[0]); }
Encoding Encoding::Windows1252() { return Encoding(kEncodings[1]); }
std::string_view Encoding::Name() const { return record_->name; }

std::u16string Encoding::Decode(std::string_view bytes) const {
  std::u16string text;
  TextDecoder(ForBom(bytes).value_or(*this)).Decode(bytes, true, text);
  return text;
}

void Encoding::Encode(std::string_view utf8, const std::function<void(std::string_view, bool)>& on_piece) const {
  if (*this == Utf8() || IsUtf16() || !record_->icu_name || IsAscii(utf8)) return on_piece(utf8, false);
  const icu::LocalUConverterPointer converter(OpenConverter(Name() == "GBK" ? "GBK" : record_->icu_name));
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::u16string text = Utf8ToUtf16(utf8);
  // The Japanese encoders write a minus sign as the full-width hyphen.
  if (Name() == "Shift_JIS" || Name().ends_with("-JP")) std::ranges::replace(text, u'\u2212', u'\uFF0D');
  const char16_t* source = text.data();
  do {
    std::array<char, 1024> buffer;
    char* target = buffer.data();
    status = U_ZERO_ERROR;
    ucnv_fromUnicode(converter.getAlias(), &target, buffer.end(), &source, text.data() + text.size(), nullptr, true,
                     &status);
    on_piece({buffer.data(), target}, false);
    if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
      const char32_t missing = U16_IS_TRAIL(source[-1]) ? U16_GET_SUPPLEMENTARY(source[-2], source[-1]) : source[-1];
      on_piece("&#" + std::to_string(missing) + ";", true);
    }
  } while (U_FAILURE(status));
}

void TextDecoder::ConverterCloser::operator()(UConverter* converter) const { ucnv_close(converter); }

TextDecoder::TextDecoder(Encoding encoding, Bom bom) : encoding_(encoding), bom_(bom) {
  if (encoding.record_->icu_name) converter_.reset(OpenConverter(encoding.record_->icu_name));
}
TextDecoder::~TextDecoder() = default;
TextDecoder::TextDecoder(TextDecoder&&) noexcept = default;
TextDecoder& TextDecoder::operator=(TextDecoder&&) noexcept = default;

bool TextDecoder::Decode(std::string_view bytes, bool flush, std::u16string& out) {
  const size_t start = out.size();
  bool valid = true;
  if (converter_) {
    valid = Convert(bytes, flush, out);
  } else if (encoding_.Name() == "x-user-defined") {
    for (const unsigned char byte : bytes) out += static_cast<char16_t>(byte < 0x80 ? byte : 0xF700 + byte);
  } else if (at_start_ && !bytes.empty()) {
    // "replacement" stands for encodings that can hide markup from filters. The whole stream is one error.
    out += u'\uFFFD';
    valid = false;
  }
  if (at_start_ && out.size() > start) {
    at_start_ = false;
    if (bom_ == Bom::kStrip && out[start] == u'\uFEFF' && encoding_.Name().starts_with("UTF")) out.erase(start, 1);
  }
  if (flush) at_start_ = true;
  return valid;
}

bool TextDecoder::Convert(std::string_view bytes, bool flush, std::u16string& out) {
  bool valid = true;
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(), WriteReplacementCharacter, &valid, nullptr, nullptr, &status);
  const char* source = bytes.empty() ? "" : bytes.data();
  const char* const end = source + bytes.size();
  do {
    // No encoding gives more than a code unit for a byte, but the converter may hold a few from the last call.
    const size_t start = out.size();
    out.resize_and_overwrite(start + (end - source) + 8, [&](char16_t* units, size_t capacity) {
      char16_t* target = units + start;
      status = U_ZERO_ERROR;
      ucnv_toUnicode(converter_.get(), &target, units + capacity, &source, end, nullptr, flush, &status);
      return target - units;
    });
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  return valid;
}

}  // namespace bulkhead

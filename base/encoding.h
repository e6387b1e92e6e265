#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

namespace bulkhead {

struct EncodingRecord;

// One of the web's character encodings. https://encoding.spec.whatwg.org/#names-and-labels
class Encoding {
 public:
  static std::optional<Encoding> ForLabel(std::string_view label);
  // The encoding that a byte order mark at the start of `bytes` names.
  static std::optional<Encoding> ForBom(std::string_view bytes);
  static Encoding Utf8();
  static Encoding Windows1252();

  bool operator==(const Encoding&) const = default;
  std::string_view Name() const;  // "UTF-8", "Shift_JIS", "windows-1252"
  bool IsUtf16() const { return Name().starts_with("UTF-16"); }

  // Decodes all of `bytes`. A byte order mark overrides this encoding. https://encoding.spec.whatwg.org/#decode
  std::u16string Decode(std::string_view bytes) const;

  // Encodes for a URL's query or a form, so UTF-16 gives UTF-8. `on_piece` gets the bytes run by run; a character that
  // the encoding lacks comes on its own as "&#NNN;", with `is_reference` set.
  void Encode(std::string_view utf8,
              const std::function<void(std::string_view bytes, bool is_reference)>& on_piece) const;

 private:
  friend class TextDecoder;
  explicit Encoding(const EncodingRecord& record) : record_(&record) {}

  const EncodingRecord* record_;
};

// Decodes a stream, which may be cut anywhere, even inside a character.
class TextDecoder {
 public:
  enum class Bom : bool { kStrip, kKeep };

  explicit TextDecoder(Encoding encoding, Bom bom = Bom::kStrip);
  ~TextDecoder();
  TextDecoder(TextDecoder&&) noexcept;
  TextDecoder& operator=(TextDecoder&&) noexcept;

  Encoding GetEncoding() const { return encoding_; }

  // Appends to `out`. `flush` ends the stream, and the next call starts another. Returns false if any bytes were
  // invalid; they have become U+FFFD.
  bool Decode(std::string_view bytes, bool flush, std::u16string& out);

 private:
  struct ConverterCloser {
    void operator()(UConverter* converter) const;
  };

  bool Convert(std::string_view bytes, bool flush, std::u16string& out);

  Encoding encoding_;
  Bom bom_;
  bool at_start_ = true;
  std::unique_ptr<UConverter, ConverterCloser> converter_;
};

}  // namespace bulkhead

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/buffer_source.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// https://encoding.spec.whatwg.org/#utf-8-decode
DomString Utf8Decode(std::string_view bytes);
// For modules and workers. Departure: a byte order mark may say UTF-16, which as UTF-8 could only be a syntax error.
DomString DecodeScriptSource(std::string_view bytes);

// https://html.spec.whatwg.org/multipage/webappapis.html#atob
DomResult<std::string> Btoa(const DomString& data);
DomResult<DomString> Atob(const std::string& data);

// https://encoding.spec.whatwg.org/#interface-textencoder
class TextEncoderObject final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "TextEncoder"; }

  std::string_view EncodingName() const { return "utf-8"; }
  // The text has become UTF-8 on its way here.
  ScriptValue& Encode(ScriptRealm& realm, std::optional<std::string> text) const {
    return realm.NewUint8Array(std::move(text).value_or(""));
  }
};

struct TextDecoderOptions {
  bool fatal = false;
  bool ignore_bom = false;
};

struct TextDecodeOptions {
  bool stream = false;
};

// https://encoding.spec.whatwg.org/#interface-textdecoder
class TextDecoderObject final : public ScriptObject {
 public:
  static DomResult<TextDecoderObject*> Create(const std::optional<std::string>& label,
                                              const TextDecoderOptions& options);
  TextDecoderObject(Encoding encoding, const TextDecoderOptions& options);

  std::string_view InterfaceName() const override { return "TextDecoder"; }

  std::string EncodingName() const;
  bool Fatal() const { return options_.fatal; }
  bool IgnoreBom() const { return options_.ignore_bom; }
  DomResult<DomString> Decode(const std::optional<BufferSource>& input, const TextDecodeOptions& options);

 private:
  TextDecoderOptions options_;
  TextDecoder decoder_;
};

}  // namespace bulkhead::web

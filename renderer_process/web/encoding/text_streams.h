#pragma once

#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/streams/transform_stream.h"

namespace bulkhead::web {

// https://encoding.spec.whatwg.org/#interface-textencoderstream
class TextEncoderStream final : public TransformStream {
 public:
  static TextEncoderStream& Create(ScriptRealm& realm);

  using TransformStream::TransformStream;
  std::string_view InterfaceName() const override { return "TextEncoderStream"; }
  std::string_view EncodingName() const { return "utf-8"; }
};

// https://encoding.spec.whatwg.org/#interface-textdecoderstream
class TextDecoderStream final : public TransformStream {
 public:
  static DomResult<TextDecoderStream*> Create(ScriptRealm& realm, const std::optional<std::string>& label,
                                              const TextDecoderOptions& options);

  TextDecoderStream(TransformController& controller, TextDecoderObject& decoder)
      : TransformStream(controller), decoder_(&decoder) {}
  std::string_view InterfaceName() const override { return "TextDecoderStream"; }
  void Trace(Visitor* visitor) const override;

  std::string EncodingName() const { return decoder_->EncodingName(); }
  bool Fatal() const { return decoder_->Fatal(); }
  bool IgnoreBom() const { return decoder_->IgnoreBom(); }

 private:
  Member<TextDecoderObject> decoder_;
};

}  // namespace bulkhead::web

#include "renderer_process/web/encoding/text_streams.h"

namespace bulkhead::web {
namespace {

class EncodingTransformer final : public Transformer {
 public:
  // A surrogate pair may be split between two chunks.
  Completion Transform(TransformController& controller, ScriptValue& chunk) override {
    const std::expected<DomString, ScriptValue*> given = controller.Realm().ToString(chunk);
    if (!given) return std::unexpected(given.error());
    std::u16string text = std::exchange(high_surrogate_, {}) + given->ToUtf16();
    if (!text.empty() && (text.back() & 0xFC00) == 0xD800) {
      high_surrogate_ = text.back();
      text.pop_back();
    }
    return Emit(controller, text);
  }
  Completion Flush(TransformController& controller) override { return Emit(controller, high_surrogate_); }

 private:
  static Completion Emit(TransformController& controller, const std::u16string& text) {
    return text.empty() ? nullptr : controller.Enqueue(controller.Realm().NewUint8Array(DomStringView(text).ToUtf8()));
  }

  std::u16string high_surrogate_;
};

class DecodingTransformer final : public Transformer {
 public:
  explicit DecodingTransformer(TextDecoderObject& decoder) : decoder_(&decoder) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(decoder_); }

  Completion Transform(TransformController& controller, ScriptValue& chunk) override {
    const std::optional<BufferView> view = controller.Realm().ViewOf(chunk);
    if (!view)
      return std::unexpected(&NewTypeError(controller.Realm(), "The chunk is not an ArrayBuffer or a view on one."));
    return Emit(controller, decoder_->Decode(BufferSource({view->bytes.begin(), view->bytes.end()}), {.stream = true}));
  }
  Completion Flush(TransformController& controller) override { return Emit(controller, decoder_->Decode({}, {})); }

 private:
  static Completion Emit(TransformController& controller, const DomResult<DomString>& text) {
    if (!text) return std::unexpected(&controller.Realm().NewError(text.error()));
    return text->empty() ? nullptr : controller.Enqueue(controller.Realm().NewValue(*text));
  }

  Member<TextDecoderObject> decoder_;
};

}  // namespace

TextEncoderStream& TextEncoderStream::Create(ScriptRealm& realm) {
  return *Make<TextEncoderStream>(**TransformController::Create(realm, *Make<EncodingTransformer>()));
}

DomResult<TextDecoderStream*> TextDecoderStream::Create(ScriptRealm& realm, const std::optional<std::string>& label,
                                                        const TextDecoderOptions& options) {
  return TextDecoderObject::Create(label, options).transform([&](TextDecoderObject* decoder) {
    return Make<TextDecoderStream>(**TransformController::Create(realm, *Make<DecodingTransformer>(*decoder)),
                                   *decoder);
  });
}

void TextDecoderStream::Trace(Visitor* visitor) const {
  TransformStream::Trace(visitor);
  visitor->Trace(decoder_);
}

}  // namespace bulkhead::web

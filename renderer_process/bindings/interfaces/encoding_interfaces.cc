// Text as bytes, and random bytes.
#include <tuple>

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/web/crypto.h"
#include "renderer_process/web/encoding/text_codecs.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::TextDecoderOptions& out) {
  return Dictionary(site, value).Read("fatal", out.fatal).Read("ignoreBOM", out.ignore_bom).Ok();
}

bool FromV8(CallSite& site, Value value, web::TextDecodeOptions& out) {
  return Dictionary(site, value).Read("stream", out.stream).Ok();
}

namespace {

using web::TextDecoderObject;
using web::TextEncoderObject;

// https://encoding.spec.whatwg.org/#dom-textencoder-encodeinto
DomResult<Value> EncodeInto(TextEncoderObject&, const DomString& source, Value destination) {
  if (!destination->IsUint8Array()) return Fail(DomError::kTypeError, "parameter 2 is not of type 'Uint8Array'.");
  const CallSite site(v8::Isolate::GetCurrent());
  const v8::Local<v8::String> text = NewString(site.Isolate(), source).ToLocalChecked();
  const std::span<uint8_t> bytes = BytesOf(destination);
  size_t read = 0;
  const size_t written = text->WriteUtf8V2(site.Isolate(), reinterpret_cast<char*>(bytes.data()), bytes.size(),
                                           v8::String::WriteFlags::kReplaceInvalidUtf8, &read);
  IsolateData& data = IsolateData::From(site.Isolate());
  const v8::Local<v8::Object> result = v8::Object::New(site.Isolate());
  std::ignore = result->CreateDataProperty(site.Context(), data.Name("read"), ToV8(site, read));
  std::ignore = result->CreateDataProperty(site.Context(), data.Name("written"), ToV8(site, written));
  return result;
}

DomResult<Value> GetRandomValues(web::Crypto&, Value array) {
  if (!array->IsTypedArray() || array->IsFloat16Array() || array->IsFloat32Array() || array->IsFloat64Array()) {
    return Fail(DomError::kTypeError, "parameter 1 is not an array of integers.");
  }
  return web::FillWithRandomValues(BytesOf(array)).transform([array] { return array; });
}

std::string NewUuid(web::Crypto&) { return web::RandomUuid(); }

// clang-format off
constexpr Interface kEncodingInterfaces[] = {
    {"TextEncoder", kNoParent, kClass<TextEncoderObject>, {
        Exposed(kEverywhere),
        Constructor<New<TextEncoderObject>>(),
        Readonly<&TextEncoderObject::EncodingName>("encoding"),
        Method<&TextEncoderObject::Encode>("encode"),
        Method<EncodeInto>("encodeInto"),
    }},
    {"TextDecoder", kNoParent, kClass<TextDecoderObject>, {
        Exposed(kEverywhere),
        Constructor<&TextDecoderObject::Create>(),
        Readonly<&TextDecoderObject::EncodingName>("encoding"),
        Readonly<&TextDecoderObject::Fatal>("fatal"),
        Readonly<&TextDecoderObject::IgnoreBom>("ignoreBOM"),
        Method<&TextDecoderObject::Decode>("decode"),
    }},
    {"Crypto", kNoParent, kClass<web::Crypto>, {
        Exposed(kWindowAndWorkers),
        Method<GetRandomValues>("getRandomValues"),
        Method<NewUuid>("randomUUID"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable EncodingInterfaces() { return kEncodingInterfaces; }

}  // namespace bulkhead::bindings

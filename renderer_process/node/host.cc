#include "renderer_process/node/host.h"

#include <tuple>

namespace bulkhead::node {

v8::Local<v8::String> Text(std::string_view utf8) {
  if (utf8.empty() || utf8.size() > v8::String::kMaxLength) return v8::String::Empty(Isolate());
  return v8::String::NewFromUtf8(Isolate(), utf8.data(), v8::NewStringType::kNormal, static_cast<int>(utf8.size()))
      .ToLocalChecked();
}

std::string Utf8(Value string) {
  const v8::String::Utf8Value text(Isolate(), string);
  return {*text, text.length()};
}

Value NewBytes(std::string_view bytes) {
  const v8::Local<v8::ArrayBuffer> buffer = v8::ArrayBuffer::New(Isolate(), bytes.size());
  bytes.copy(static_cast<char*>(buffer->Data()), bytes.size());
  return buffer;
}

std::string BytesOf(Value value) {
  if (!value->IsArrayBufferView()) return Utf8(value);
  std::string bytes(value.As<v8::ArrayBufferView>()->ByteLength(), '\0');
  value.As<v8::ArrayBufferView>()->CopyContents(bytes.data(), bytes.size());
  return bytes;
}

void LoopCallback::operator()(std::initializer_list<Value> arguments) const {
  std::ignore = function_.Get(Isolate())->Call(Context(), v8::Undefined(Isolate()), static_cast<int>(arguments.size()),
                                               const_cast<Value*>(arguments.begin()));
}

}  // namespace bulkhead::node

#include "renderer_process/bindings/serializable_objects.h"

#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/layout/dom_rect.h"
#include "renderer_process/web/dom_exception.h"
#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::bindings {
namespace {

enum class SerializableType : uint32_t { kBlob, kFile, kDomException, kDomRect, kDomRectReadOnly };

class FieldWriter {
 public:
  FieldWriter(v8::ValueSerializer& out, SerializableType type) : out_(out) {
    out.WriteUint32(std::to_underlying(type));
  }

  FieldWriter& Number(double number) {
    out_.WriteDouble(number);
    return *this;
  }
  FieldWriter& Text(std::string_view text) {
    out_.WriteUint64(text.size());
    out_.WriteRawBytes(text.data(), text.size());
    return *this;
  }

 private:
  v8::ValueSerializer& out_;
};

// A field that is missing reads as zero or as empty.
class FieldReader {
 public:
  explicit FieldReader(v8::ValueDeserializer& in) : in_(in) {}

  double Number() {
    double number = 0;
    return in_.ReadDouble(&number) ? number : 0;
  }
  std::string_view Text() {
    uint64_t size = 0;
    const void* bytes = nullptr;
    if (!in_.ReadUint64(&size) || !in_.ReadRawBytes(size, &bytes)) return {};
    return {static_cast<const char*>(bytes), size};
  }

 private:
  v8::ValueDeserializer& in_;
};

}  // namespace

bool WriteSerializable(v8::Isolate* isolate, v8::Local<v8::Object> wrapper, v8::ValueSerializer& out,
                       web::Message& message) {
  using enum SerializableType;
  if (const auto* blob = TryUnwrapAs<web::Blob>(isolate, wrapper)) {
    FieldWriter fields(out, blob->IsFile() ? kFile : kBlob);
    fields.Number(static_cast<double>(message.blobs.size()));
    message.blobs.push_back(blob->Data());
    if (const auto* file = TryUnwrapAs<web::File>(isolate, wrapper))
      fields.Text(file->Name()).Number(file->LastModified());
  } else if (const auto* exception = TryUnwrapAs<web::DomException>(isolate, wrapper)) {
    FieldWriter(out, kDomException).Text(exception->Message().ToUtf8()).Text(exception->Name().ToUtf8());
  } else if (const auto* rect = TryUnwrapAs<layout::DomRectReadOnly>(isolate, wrapper)) {
    FieldWriter fields(out, TryUnwrapAs<layout::DomRect>(isolate, wrapper) ? kDomRect : kDomRectReadOnly);
    fields.Number(rect->X()).Number(rect->Y()).Number(rect->Width()).Number(rect->Height());
  } else {
    return false;
  }
  return true;
}

ScriptObject* ReadSerializable(v8::ValueDeserializer& in, const web::Message& message) {
  using enum SerializableType;
  uint32_t tag = 0;
  if (!in.ReadUint32(&tag)) return nullptr;
  FieldReader fields(in);
  switch (const SerializableType type{tag}; type) {
    case kBlob:
    case kFile: {
      const double index = fields.Number();
      if (!(index >= 0 && index < static_cast<double>(message.blobs.size()))) return nullptr;
      auto* blob = Make<web::Blob>(message.blobs[static_cast<size_t>(index)]);
      if (type == kBlob) return blob;
      std::string name(fields.Text());
      return Make<web::File>(*blob, std::move(name), fields.Number());
    }
    case kDomException: {
      const DomString text = DomString::FromUtf8(fields.Text());
      return Make<web::DomException>(text, DomString::FromUtf8(fields.Text()));
    }
    case kDomRect:
    case kDomRectReadOnly: {
      const std::array rect = {fields.Number(), fields.Number(), fields.Number(), fields.Number()};
      if (type == kDomRect) return Make<layout::DomRect>(rect[0], rect[1], rect[2], rect[3]);
      return Make<layout::DomRectReadOnly>(rect[0], rect[1], rect[2], rect[3]);
    }
  }
  return nullptr;
}

}  // namespace bulkhead::bindings

#include "renderer_process/bindings/serializable_objects.h"

#include <array>
#include <cstring>
#include <memory>

#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/canvas/canvas_bitmap.h"
#include "renderer_process/canvas/image_bitmap.h"
#include "renderer_process/canvas/image_data.h"
#include "renderer_process/html/forms/file_list.h"
#include "renderer_process/layout/dom_rect.h"
#include "renderer_process/web/dom_exception.h"
#include "renderer_process/web/dom_matrix.h"
#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::bindings {
namespace {

// IndexedDB stores these numbers, so a new one goes last.
enum class SerializableType : uint32_t {
  kBlob,
  kFile,
  kDomException,
  kDomRect,
  kDomRectReadOnly,
  kFileList,
  kImageData,
  kImageBitmap,
  kDomPoint,
  kDomMatrix
};

class FieldWriter {
 public:
  FieldWriter(v8::ValueSerializer& out, SerializableType type) : out_(out) {
    out.WriteUint32(std::to_underlying(type));
  }

  FieldWriter& Number(double number) {
    out_.WriteDouble(number);
    return *this;
  }
  template <size_t kCount>
  void Numbers(const std::array<double, kCount>& numbers) {
    for (const double number : numbers) Number(number);
  }
  FieldWriter& Contents(const web::Blob& blob, web::Message& message) {
    message.blobs.push_back(blob.Data());
    return Number(static_cast<double>(message.blobs.size() - 1));
  }
  void File(const web::File& file, web::Message& message) {
    Contents(file, message).Text(file.Name()).Number(file.LastModified());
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
  template <size_t kCount>
  std::array<double, kCount> Numbers() {
    std::array<double, kCount> numbers = {};
    for (double& number : numbers) number = Number();
    return numbers;
  }
  // These give null, or an empty size, for what makes no sense.
  web::Blob* Contents(const web::Message& message) {
    const double index = Number();
    const bool exists = index >= 0 && index < static_cast<double>(message.blobs.size());
    return exists ? Make<web::Blob>(message.blobs[static_cast<size_t>(index)]) : nullptr;
  }
  web::File* File(const web::Message& message) {
    const web::Blob* blob = Contents(message);
    std::string name(Text());
    return blob ? Make<web::File>(*blob, std::move(name), Number()) : nullptr;
  }
  Size ImageSize() {
    const auto [width, height] = Numbers<2>();
    if (!(width >= 1 && width <= image::kMaxPixels && height >= 1 && height <= image::kMaxPixels)) return {};
    return {static_cast<int>(width), static_cast<int>(height)};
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

html::FileList* ReadFileList(FieldReader& fields, const web::Message& message) {
  const double count = fields.Number();
  if (!(count >= 0 && count <= static_cast<double>(message.blobs.size()))) return nullptr;
  auto* list = Make<html::FileList>();
  while (list->files.size() < static_cast<size_t>(count)) {
    web::File* file = fields.File(message);
    if (!file) return nullptr;
    list->files.push_back({file, file->Name(), file->Type(), file->Bytes()});
  }
  return list;
}

// Its array is a value of its own, whose buffer may have been transferred.
canvas::ImageData* ReadImageData(v8::Isolate* isolate, Size size, v8::ValueDeserializer& in) {
  v8::Local<v8::Value> data;
  if (size.IsEmpty() || !in.ReadValue(isolate->GetCurrentContext()).ToLocal(&data) || !data->IsUint8ClampedArray() ||
      data.As<v8::Uint8ClampedArray>()->Length() != size_t{4} * size.width * size.height) {
    return nullptr;
  }
  return Make<canvas::ImageData>(size, Hold(isolate, data));
}

canvas::ImageBitmap* ReadImageBitmap(FieldReader& fields) {
  const Size size = fields.ImageSize();
  const std::string_view bytes = fields.Text();
  if (size.IsEmpty() || !canvas::IsAllowedBitmapSize(size) || bytes.size() != size_t{4} * size.width * size.height)
    return nullptr;
  image::Bitmap bitmap = {size, std::vector<uint32_t>(bytes.size() / 4)};
  std::memcpy(bitmap.pixels.data(), bytes.data(), bytes.size());
  return Make<canvas::ImageBitmap>(
      canvas::UsableImage{std::make_shared<image::Image>(std::move(bitmap)), ToSizeF(size)});
}

}  // namespace

bool WriteSerializable(v8::Isolate* isolate, v8::Local<v8::Object> wrapper, v8::ValueSerializer& out,
                       web::Message& message) {
  using enum SerializableType;
  if (const auto* file = TryUnwrapAs<web::File>(isolate, wrapper)) {
    FieldWriter(out, kFile).File(*file, message);
  } else if (const auto* blob = TryUnwrapAs<web::Blob>(isolate, wrapper)) {
    FieldWriter(out, kBlob).Contents(*blob, message);
  } else if (const auto* list = TryUnwrapAs<html::FileList>(isolate, wrapper)) {
    FieldWriter fields(out, kFileList);
    fields.Number(list->Length());
    for (const html::ChosenFile& chosen : list->files) fields.File(static_cast<web::File&>(*chosen.object), message);
  } else if (const auto* data = TryUnwrapAs<canvas::ImageData>(isolate, wrapper)) {
    FieldWriter(out, kImageData).Number(data->Width()).Number(data->Height());
    return out.WriteValue(isolate->GetCurrentContext(), Open(isolate, data->Data())).IsJust();
  } else if (const auto* bitmap = TryUnwrapAs<canvas::ImageBitmap>(isolate, wrapper)) {
    if (bitmap->IsClosed() || bitmap->Contents().taints) return false;
    const auto& [size, pixels] = bitmap->Contents().image->BitmapFor(bitmap->Contents().size);
    FieldWriter(out, kImageBitmap)
        .Number(size.width)
        .Number(size.height)
        .Text({reinterpret_cast<const char*>(pixels.data()), pixels.size() * 4});
  } else if (const auto* point = TryUnwrapAs<web::DomPoint>(isolate, wrapper)) {
    FieldWriter(out, kDomPoint).Numbers(point->Values());
  } else if (const auto* matrix = TryUnwrapAs<web::DomMatrix>(isolate, wrapper)) {
    FieldWriter(out, kDomMatrix).Numbers(matrix->Values());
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

ScriptObject* ReadSerializable(v8::Isolate* isolate, v8::ValueDeserializer& in, const web::Message& message) {
  using enum SerializableType;
  uint32_t tag = 0;
  if (!in.ReadUint32(&tag)) return nullptr;
  FieldReader fields(in);
  switch (const SerializableType type{tag}; type) {
    case kBlob: return fields.Contents(message);
    case kFile: return fields.File(message);
    case kFileList: return ReadFileList(fields, message);
    case kImageData: return ReadImageData(isolate, fields.ImageSize(), in);
    case kImageBitmap: return ReadImageBitmap(fields);
    case kDomPoint: return Make<web::DomPoint>(fields.Numbers<4>());
    case kDomMatrix: return Make<web::DomMatrix>(Matrix4{fields.Numbers<16>()});
    case kDomException: {
      const DomString text = DomString::FromUtf8(fields.Text());
      return Make<web::DomException>(text, DomString::FromUtf8(fields.Text()));
    }
    case kDomRect:
    case kDomRectReadOnly: {
      const std::array rect = fields.Numbers<4>();
      if (type == kDomRect) return Make<layout::DomRect>(rect[0], rect[1], rect[2], rect[3]);
      return Make<layout::DomRectReadOnly>(rect[0], rect[1], rect[2], rect[3]);
    }
  }
  return nullptr;
}

}  // namespace bulkhead::bindings

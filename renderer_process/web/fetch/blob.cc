#include "renderer_process/web/fetch/blob.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <span>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/fetch/body.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

std::string NormalizeBlobType(std::string_view type) {
  return std::ranges::all_of(type, [](char c) { return c >= 0x20 && c <= 0x7E; }) ? ToAsciiLower(type) : std::string();
}

std::string WithLineFeeds(std::string_view text) {
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text.substr(index, 2) != "\r\n") result += text[index] == '\r' ? '\n' : text[index];
  }
  return result;
}

Promise* ResolveFromTask(ScriptRealm& realm, ScriptValue& value) {
  Promise& promise = realm.NewPromise();
  realm.Global().Tasks().Post(
      scheduler::TaskSource::kFileReading,
      [promise = Persistent(&promise), value = Persistent(&value)] { promise->Resolve(*value); });
  return &promise;
}

}  // namespace

Blob& Blob::Create(const std::optional<std::vector<BlobPart>>& parts, const BlobOptions& options) {
  std::string bytes;
  for (const BlobPart& part : parts ? std::span(*parts) : std::span<const BlobPart>()) {
    if (const auto* blob = std::get_if<Blob*>(&part)) bytes += (*blob)->Bytes();
    if (const auto* buffer = std::get_if<BufferSource>(&part)) bytes += buffer->Bytes();
    if (const auto* text = std::get_if<std::string>(&part))
      bytes += options.endings == LineEndings::kNative ? WithLineFeeds(*text) : *text;
  }
  return *Make<Blob>(std::move(bytes), options.type);
}

Blob::Blob(std::string bytes, std::string_view type)
    : data_{std::make_shared<std::string>(std::move(bytes)), {}, NormalizeBlobType(type)} {
  data_.bytes = *data_.storage;
}

Blob::Blob(loader::BlobData data) : data_(std::move(data)) { data_.type = NormalizeBlobType(data_.type); }

Blob& Blob::Slice(std::optional<double> start, std::optional<double> end,
                  const std::optional<std::string>& type) const {
  const auto to_offset = [size = Size()](double index) {
    index = std::isnan(index) ? 0 : std::nearbyint(index);
    return static_cast<size_t>(std::clamp(index < 0 ? size + index : index, 0.0, size));
  };
  const size_t from = to_offset(start.value_or(0));
  const size_t to = std::max(from, to_offset(end.value_or(Size())));
  return *Make<Blob>(loader::BlobData{data_.storage, Bytes().substr(from, to - from), type.value_or("")});
}

ReadableStream& Blob::Stream(ScriptRealm& realm) const { return Make<Body>(std::string(Bytes()))->Stream(realm); }

DomResult<Promise*> Blob::Text(ScriptRealm& realm) const {
  if (Bytes().size() > DomString::kMaxLength) return Fail(DomError::kRangeError, "The blob is too long for a string.");
  return ResolveFromTask(realm, realm.NewValue(Utf8Decode(Bytes())));
}

DomResult<Promise*> Blob::ArrayBuffer(ScriptRealm& realm) const {
  return ResolveFromTask(realm, realm.NewArrayBuffer(std::string(Bytes())));
}

DomResult<Promise*> Blob::Uint8Array(ScriptRealm& realm) const {
  return ResolveFromTask(realm, realm.NewUint8Array(std::string(Bytes())));
}

File& File::Create(const std::vector<BlobPart>& parts, std::string name, const BlobOptions& options) {
  return *Make<File>(Blob::Create(parts, options), std::move(name), options.last_modified);
}

File::File(const Blob& contents, std::string name, std::optional<double> last_modified)
    : Blob(contents.Data()),
      name_(std::move(name)),
      last_modified_(
          std::trunc(last_modified.value_or(InMilliseconds(std::chrono::system_clock::now().time_since_epoch() +
                                                           scheduler::EventLoop::Current().VirtualTimeOffset())))) {}

}  // namespace bulkhead::web

#include "renderer_process/web/file_api/file_reader.h"

#include "base/base64.h"
#include "base/encoding.h"
#include "base/http/mime_type.h"
#include "renderer_process/web/events/progress_event.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

Encoding EncodingOfBlob(const Blob& blob, const std::optional<std::string>& label) {
  if (const std::optional<Encoding> named = Encoding::ForLabel(label.value_or(""))) return *named;
  const std::optional<MimeType> type = MimeType::Parse(blob.Type());
  return Encoding::ForLabel(type ? type->Parameter("charset").value_or("") : "").value_or(Encoding::Utf8());
}

}  // namespace

DomResult<ScriptValue*> PackageData(ScriptRealm& realm, const Blob& blob, ReadFormat format,
                                    const std::optional<std::string>& encoding) {
  if (format == ReadFormat::kArrayBuffer) return &realm.NewArrayBuffer(std::string(blob.Bytes()));
  const size_t length =
      format == ReadFormat::kDataUrl ? blob.Bytes().size() / 3 * 4 + blob.Type().size() + 64 : blob.Bytes().size();
  if (length > DomString::kMaxLength) return Fail(DomError::kQuotaExceeded, "The blob is too long for a string.");
  if (format == ReadFormat::kBinaryString) return &realm.NewValue(DomString::FromLatin1(blob.Bytes()));
  if (format == ReadFormat::kText)
    return &realm.NewValue(DomString(EncodingOfBlob(blob, encoding).Decode(blob.Bytes())));
  const std::string type = blob.Type().empty() ? "application/octet-stream" : blob.Type();
  return &realm.NewValue(DomString::FromLatin1("data:" + type + ";base64," + Base64Encode(blob.Bytes())));
}

void FileReader::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(blob_);
  visitor->Trace(result_);
  visitor->Trace(error_);
}

// https://w3c.github.io/FileAPI/#readOperation
DomResult<void> FileReader::Read(Blob& blob, ReadFormat format, std::optional<std::string> encoding) {
  if (state_ == kLoading) return Fail(DomError::kInvalidState, "The reader is already busy with a blob.");
  state_ = kLoading;
  blob_ = &blob;
  result_ = nullptr;
  error_ = nullptr;
  PostStep([this] { FireProgress("loadstart"_name, 0); });
  if (blob.Size() > 0) PostStep([this] { FireProgress("progress"_name, blob_->Size()); });
  PostStep([this, format, encoding = std::move(encoding)] {
    const DomResult<ScriptValue*> result = PackageData(*realm_, *blob_, format, encoding);
    (result ? result_ : error_) = result ? *result : &realm_->NewError(result.error());
    End(result ? Atom("load"_name) : Atom("error"_name), blob_->Size());
  });
  return {};
}

void FileReader::Abort() {
  result_ = nullptr;
  if (state_ != kLoading) return;
  ++aborts_;
  error_ = &realm_->NewError({DomError::kAbort, "The read has been aborted."});
  End("abort"_name, 0);
}

void FileReader::PostStep(Task step) {
  realm_->Global().Tasks().Post(scheduler::TaskSource::kFileReading,
                                [self = Persistent(this), aborts = aborts_, step = std::move(step)] mutable {
                                  if (self->aborts_ == aborts) step();
                                });
}

// A listener may start another read, and then this one has no `loadend`.
void FileReader::End(const Atom& type, double loaded) {
  state_ = kDone;
  FireProgress(type, loaded);
  if (state_ != kLoading) FireProgress("loadend"_name, loaded);
}

void FileReader::FireProgress(const Atom& type, double loaded) {
  FireEvent(*Make<ProgressEvent>(type, ProgressEventInit{{}, true, loaded, blob_->Size()}));
}

}  // namespace bulkhead::web

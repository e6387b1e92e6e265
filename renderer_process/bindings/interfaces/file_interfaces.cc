// https://w3c.github.io/FileAPI/

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/file_api/file_reader.h"
#include "renderer_process/web/streams/readable_stream.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::LineEndings& out) {
  return EnumFromV8(site, value, {"transparent", "native"}, out);
}

bool FromV8(CallSite& site, Value value, web::BlobOptions& out) {
  return Dictionary(site, value)
      .Read("endings", out.endings)
      .Read("type", out.type)
      .Read("lastModified", out.last_modified)
      .Ok();
}

namespace {

using web::Blob;
using web::FileReader;

template <typename Reader>
constexpr MemberSpec kReadMethods[] = {
    Method<&Reader::template ReadAs<web::ReadFormat::kArrayBuffer>>("readAsArrayBuffer"),
    Method<&Reader::template ReadAs<web::ReadFormat::kBinaryString>>("readAsBinaryString"),
    Method<&Reader::template ReadAs<web::ReadFormat::kText>>("readAsText"),
    Method<&Reader::template ReadAs<web::ReadFormat::kDataUrl>>("readAsDataURL"),
};

// clang-format off
constexpr Interface kFileInterfaces[] = {
    {"Blob", kNoParent, kClass<Blob>, {
        Exposed(kWindowAndWorkers),
        Constructor<&Blob::Create>(),
        Readonly<&Blob::Size>("size"),
        Readonly<&Blob::Type>("type"),
        Method<&Blob::Slice>("slice"),
        Method<&Blob::Stream>("stream"),
        Method<&Blob::Text>("text"),
        Method<&Blob::ArrayBuffer>("arrayBuffer"),
        Method<&Blob::Uint8Array>("bytes"),
    }},
    {"File", "Blob", kClass<web::File>, {
        Exposed(kWindowAndWorkers),
        Constructor<&web::File::Create>(),
        Readonly<&web::File::Name>("name"),
        Readonly<&web::File::LastModified>("lastModified"),
    }},
    {"FileReader", "EventTarget", kClass<FileReader>, {
        Exposed(kWindowAndWorkers),
        Constructor<New<FileReader, web::ScriptRealm&>>(),
        Constant("EMPTY", FileReader::kEmpty),
        Constant("LOADING", FileReader::kLoading),
        Constant("DONE", FileReader::kDone),
        Includes(kReadMethods<FileReader>),
        Method<&FileReader::Abort>("abort"),
        Readonly<&FileReader::ReadyState>("readyState"),
        Readonly<&FileReader::Result>("result"),
        Readonly<&FileReader::Error>("error"),
        EventHandler("onloadstart"),
        EventHandler("onprogress"),
        EventHandler("onload"),
        EventHandler("onabort"),
        EventHandler("onerror"),
        EventHandler("onloadend"),
    }},
    {"FileReaderSync", kNoParent, kClass<web::FileReaderSync>, {
        Exposed(kWorkers),
        Constructor<New<web::FileReaderSync>>(),
        Includes(kReadMethods<web::FileReaderSync>),
    }},
};
// clang-format on

}  // namespace

InterfaceTable FileInterfaces() { return kFileInterfaces; }

}  // namespace bulkhead::bindings

// https://streams.spec.whatwg.org/

#include <v8-function.h>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/encoding/text_streams.h"
#include "renderer_process/web/streams/byte_controller.h"
#include "renderer_process/web/streams/pipe.h"
#include "renderer_process/web/streams/stream_iterator.h"
#include "renderer_process/web/streams/tee.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::TextDecoderOptions& out);

bool FromV8(CallSite& site, Value value, web::ScriptFunction& out) {
  return value->IsFunction() ? ObjectFromV8(site, value, out.value) : site.ThrowNotOfType("Function");
}

bool FromV8(CallSite& site, Value value, web::QueuingStrategy& out) {
  return Dictionary(site, value).Read("highWaterMark", out.high_water_mark).Read("size", out.size).Ok();
}

bool FromV8(CallSite& site, Value value, web::UnderlyingSourceInit& out) {
  Value type;
  const bool ok = FromV8(site, value, out.object) && Dictionary(site, value)
                                                         .Read("autoAllocateChunkSize", out.auto_allocate_chunk_size)
                                                         .Read("cancel", out.cancel)
                                                         .Read("pull", out.pull)
                                                         .Read("start", out.start)
                                                         .Read("type", type)
                                                         .Ok();
  out.is_bytes = !type.IsEmpty();
  return ok && (type.IsEmpty() || IndexInEnumeration(site, type, {"bytes"}));
}

bool FromV8(CallSite& site, Value value, web::UnderlyingSinkInit& out) {
  Value type;
  return FromV8(site, value, out.object) &&
         Dictionary(site, value)
             .Read("abort", out.abort)
             .Read("close", out.close)
             .Read("start", out.start)
             .Read("type", type)
             .Read("write", out.write)
             .Ok() &&
         (type.IsEmpty() || site.Throw({DomError::kRangeError, "A sink cannot have a type."}));
}

bool FromV8(CallSite& site, Value value, web::TransformerInit& out) {
  Value type;
  return FromV8(site, value, out.object) &&
         Dictionary(site, value)
             .Read("cancel", out.cancel)
             .Read("flush", out.flush)
             .Read("readableType", type)
             .Read("start", out.start)
             .Read("transform", out.transform)
             .Read("writableType", type)
             .Ok() &&
         (type.IsEmpty() || site.Throw({DomError::kRangeError, "A transformer cannot have a type."}));
}

bool FromV8(CallSite& site, Value value, web::PipeOptions& out) {
  return Dictionary(site, value)
      .Read("preventAbort", out.prevent_abort)
      .Read("preventCancel", out.prevent_cancel)
      .Read("preventClose", out.prevent_close)
      .Read("signal", out.signal)
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::StreamIteratorOptions& out) {
  return Dictionary(site, value).Read("preventCancel", out.prevent_cancel).Ok();
}

bool FromV8(CallSite& site, Value value, web::ByobReadOptions& out) {
  return Dictionary(site, value).Read("min", out.min).Ok();
}

struct ReaderOptions {
  web::StreamReader::Mode mode = web::StreamReader::Mode::kDefault;
};

bool FromV8(CallSite& site, Value value, ReaderOptions& out) {
  Value mode;
  if (!Dictionary(site, value).Read("mode", mode).Ok()) return false;
  if (!mode.IsEmpty()) out.mode = web::StreamReader::Mode::kByob;
  return mode.IsEmpty() || IndexInEnumeration(site, mode, {"byob"});
}

struct ReadableWritablePair {
  web::ReadableStream* readable = nullptr;
  web::WritableStream* writable = nullptr;
};

bool FromV8(CallSite& site, Value value, ReadableWritablePair& out) {
  return Dictionary(site, value).Require("readable", out.readable).Require("writable", out.writable).Ok();
}

struct QueuingStrategyInit {
  double high_water_mark = 0;
};

bool FromV8(CallSite& site, Value value, QueuingStrategyInit& out) {
  return Dictionary(site, value).Require("highWaterMark", out.high_water_mark).Ok();
}

// An ArrayBufferView that is handed on as it is.
struct ViewArgument {
  ScriptValue* value = nullptr;
};

template <>
inline constexpr bool kMayBeOmitted<ViewArgument> = false;

bool FromV8(CallSite& site, Value value, ViewArgument& out) {
  return value->IsArrayBufferView() ? ObjectFromV8(site, value, out.value) : site.ThrowNotOfType("ArrayBufferView");
}

namespace {

using web::ReadableController;
using web::ReadableStream;
using web::StreamReader;
using web::StreamWriter;
using web::TransformController;
using web::TransformStream;
using web::WritableStream;

ScriptValue& OrUndefined(web::ScriptRealm& realm, std::optional<ScriptValue*> value) {
  return *value.value_or(&realm.Undefined());
}

DomResult<StreamReader*> GetReader(ReadableStream& stream, const ReaderOptions& options) {
  return StreamReader::Acquire(stream, options.mode);
}

template <StreamReader::Mode kMode>
DomResult<StreamReader*> NewReader(ReadableStream& stream) {
  return StreamReader::Acquire(stream, kMode);
}

DomResult<ReadableStream*> PipeThrough(ReadableStream& stream, const ReadableWritablePair& pair,
                                       const web::PipeOptions& options) {
  return web::PipeTo(stream, *pair.writable, options).transform([&](web::Promise* done) {
    done->MarkAsHandled();
    return pair.readable;
  });
}

DomResult<std::vector<ReadableStream*>> TeeStream(ReadableStream& stream) {
  return web::Tee(stream).transform([](const auto& branches) { return std::vector{branches[0], branches[1]}; });
}

DomResult<web::Promise*> ReadIntoView(StreamReader& reader, ViewArgument view, const web::ByobReadOptions& options) {
  return reader.ReadInto(*view.value, options);
}

DomResult<void> EnqueueValue(ReadableController& controller, std::optional<ScriptValue*> chunk) {
  return controller.EnqueueOrThrow(OrUndefined(controller.Realm(), chunk));
}

DomResult<void> EnqueueView(ReadableController& controller, ViewArgument chunk) {
  return controller.EnqueueOrThrow(*chunk.value);
}

DomResult<void> RespondWithNewView(web::ByobRequest& request, ViewArgument view) {
  return request.RespondWithNewView(*view.value);
}

void EnqueueOutput(TransformController& controller, std::optional<ScriptValue*> chunk) {
  web::RethrowIfFailed(controller.Realm(), controller.Enqueue(OrUndefined(controller.Realm(), chunk)));
}

template <typename Controller>
void ErrorStream(Controller& controller, std::optional<ScriptValue*> error) {
  controller.Error(OrUndefined(controller.Realm(), error));
}

void ErrorWritable(web::WritableController& controller, std::optional<ScriptValue*> error) {
  controller.Stream().ErrorIfWritable(OrUndefined(controller.Stream().Realm(), error));
}

void AddAsyncIteration(TemplateBuilder& builder) {
  const v8::Local<v8::FunctionTemplate> values = builder.NewFunction(Method<&web::StreamIterator::Create>("values"));
  const v8::Local<v8::ObjectTemplate> prototype = builder.Template()->PrototypeTemplate();
  prototype->Set(builder.Data().Name("values"), values);
  prototype->Set(v8::Symbol::GetAsyncIterator(builder.Data().Isolate()), values, v8::DontEnum);
}

web::StreamIterator& IteratorItself(web::StreamIterator& iterator) { return iterator; }

void AddSelfIteration(TemplateBuilder& builder) {
  builder.Template()->PrototypeTemplate()->Set(v8::Symbol::GetAsyncIterator(builder.Data().Isolate()),
                                               builder.NewFunction(Method<IteratorItself>("[Symbol.asyncIterator]")),
                                               v8::DontEnum);
}

template <bool kCountsBytes>
web::BuiltInQueuingStrategy<kCountsBytes>& NewStrategy(const QueuingStrategyInit& init) {
  return *Make<web::BuiltInQueuingStrategy<kCountsBytes>>(init.high_water_mark);
}

// The `size` attribute, whose value is one function for each realm.
template <bool kCountsBytes>
Value SizeFunction(web::BuiltInQueuingStrategy<kCountsBytes>&) {
  const CallSite site(v8::Isolate::GetCurrent());
  IsolateData& data = IsolateData::From(site.Isolate());
  const v8::Local<v8::Private> key =
      v8::Private::ForApi(site.Isolate(), data.Name(kCountsBytes ? "byte length size" : "count size"));
  Value function = site.Context()->Global()->GetPrivate(site.Context(), key).FromMaybe(Value());
  if (function.IsEmpty() || function->IsFunction()) return function;
  const v8::FunctionCallback size = [](const CallInfo& info) {
    if (!kCountsBytes) return info.GetReturnValue().Set(1);
    const v8::Local<v8::Context> context = info.GetIsolate()->GetCurrentContext();
    v8::Local<v8::Object> chunk;
    if (!info[0]->ToObject(context).ToLocal(&chunk)) return;
    info.GetReturnValue().Set(chunk->Get(context, IsolateData::Current().Name("byteLength")).FromMaybe(Value()));
  };
  if (v8::Function::New(site.Context(), size, {}, kCountsBytes, v8::ConstructorBehavior::kThrow).ToLocal(&function)) {
    site.Context()->Global()->SetPrivate(site.Context(), key, function);
  }
  return function;
}

template <bool kCountsBytes>
constexpr MemberSpec kStrategyMembers[] = {
    Constructor<NewStrategy<kCountsBytes>>(),
    Readonly<&web::BuiltInQueuingStrategy<kCountsBytes>::HighWaterMark>("highWaterMark"),
    Readonly<SizeFunction<kCountsBytes>>("size"),
};

constexpr MemberSpec kReaderMembers[] = {
    Readonly<&StreamReader::Closed>("closed"),
    Method<&StreamReader::Cancel>("cancel"),
    Method<&StreamReader::ReleaseLock>("releaseLock"),
};

constexpr MemberSpec kReadableControllerMembers[] = {
    Readonly<&ReadableController::DesiredSize>("desiredSize"),
    Method<&ReadableController::CloseOrThrow>("close"),
    Method<ErrorStream<ReadableController>>("error"),
};

constexpr MemberSpec kTransformSides[] = {
    Readonly<&TransformStream::Readable>("readable"),
    Readonly<&TransformStream::Writable>("writable"),
};

// clang-format off
constexpr Interface kStreamInterfaces[] = {
    {"ReadableStream", kNoParent, kClass<ReadableStream>, {
        Exposed(kEverywhere),
        Constructor<&ReadableStream::Create>(),
        Readonly<&ReadableStream::IsLocked>("locked"),
        Method<&ReadableStream::CancelIfUnlocked>("cancel"),
        Method<GetReader>("getReader"),
        Method<PipeThrough>("pipeThrough"),
        Method<web::PipeTo>("pipeTo"),
        Method<TeeStream>("tee"),
        Special(AddAsyncIteration),
    }},
    {"ReadableStream AsyncIterator", kNoParent, kClass<web::StreamIterator>, {
        Method<&web::StreamIterator::Next>("next"),
        Method<&web::StreamIterator::Return>("return"),
        Special(AddSelfIteration),
    }, InterfaceKind::kHidden},
    {"ReadableStreamDefaultReader", kNoParent, kParentClass, {
        Exposed(kEverywhere),
        Constructor<NewReader<StreamReader::Mode::kDefault>>(),
        Method<&StreamReader::Read>("read"),
        Includes(kReaderMembers),
    }},
    {"ReadableStreamBYOBReader", kNoParent, kParentClass, {
        Exposed(kEverywhere),
        Constructor<NewReader<StreamReader::Mode::kByob>>(),
        Method<ReadIntoView>("read"),
        Includes(kReaderMembers),
    }},
    {"ReadableStreamDefaultController", kNoParent, kClass<web::DefaultController>, {
        Exposed(kEverywhere),
        Method<EnqueueValue>("enqueue"),
        Includes(kReadableControllerMembers),
    }},
    {"ReadableByteStreamController", kNoParent, kClass<web::ByteController>, {
        Exposed(kEverywhere),
        Readonly<&web::ByteController::GetByobRequest>("byobRequest"),
        Method<EnqueueView>("enqueue"),
        Includes(kReadableControllerMembers),
    }},
    {"ReadableStreamBYOBRequest", kNoParent, kClass<web::ByobRequest>, {
        Exposed(kEverywhere),
        Readonly<&web::ByobRequest::View>("view"),
        Method<&web::ByobRequest::Respond>("respond"),
        Method<RespondWithNewView>("respondWithNewView"),
    }},
    {"WritableStream", kNoParent, kClass<WritableStream>, {
        Exposed(kEverywhere),
        Constructor<&WritableStream::Create>(),
        Readonly<&WritableStream::IsLocked>("locked"),
        Method<&WritableStream::AbortIfUnlocked>("abort"),
        Method<&WritableStream::CloseIfUnlocked>("close"),
        Method<&StreamWriter::Acquire>("getWriter"),
    }},
    {"WritableStreamDefaultWriter", kNoParent, kClass<StreamWriter>, {
        Exposed(kEverywhere),
        Constructor<&StreamWriter::Acquire>(),
        Readonly<&StreamWriter::Closed>("closed"),
        Readonly<&StreamWriter::DesiredSize>("desiredSize"),
        Readonly<&StreamWriter::Ready>("ready"),
        Method<&StreamWriter::Abort>("abort"),
        Method<&StreamWriter::Close>("close"),
        Method<&StreamWriter::ReleaseLock>("releaseLock"),
        Method<&StreamWriter::Write>("write"),
    }},
    {"WritableStreamDefaultController", kNoParent, kClass<web::WritableController>, {
        Exposed(kEverywhere),
        Readonly<&web::WritableController::Signal>("signal"),
        Method<ErrorWritable>("error"),
    }},
    {"TransformStream", kNoParent, kClass<TransformStream>, {
        Exposed(kEverywhere),
        Constructor<&TransformStream::Create>(),
        Includes(kTransformSides),
    }},
    {"TransformStreamDefaultController", kNoParent, kClass<TransformController>, {
        Exposed(kEverywhere),
        Readonly<&TransformController::DesiredSize>("desiredSize"),
        Method<EnqueueOutput>("enqueue"),
        Method<ErrorStream<TransformController>>("error"),
        Method<&TransformController::Terminate>("terminate"),
    }},
    {"CountQueuingStrategy", kNoParent, kParentClass, {Exposed(kEverywhere), Includes(kStrategyMembers<false>)}},
    {"ByteLengthQueuingStrategy", kNoParent, kParentClass, {Exposed(kEverywhere), Includes(kStrategyMembers<true>)}},
    {"TextEncoderStream", kNoParent, kClass<web::TextEncoderStream>, {
        Exposed(kEverywhere),
        Constructor<&web::TextEncoderStream::Create>(),
        Readonly<&web::TextEncoderStream::EncodingName>("encoding"),
        Includes(kTransformSides),
    }},
    {"TextDecoderStream", kNoParent, kClass<web::TextDecoderStream>, {
        Exposed(kEverywhere),
        Constructor<&web::TextDecoderStream::Create>(),
        Readonly<&web::TextDecoderStream::EncodingName>("encoding"),
        Readonly<&web::TextDecoderStream::Fatal>("fatal"),
        Readonly<&web::TextDecoderStream::IgnoreBom>("ignoreBOM"),
        Includes(kTransformSides),
    }},
};
// clang-format on

}  // namespace

InterfaceTable StreamInterfaces() { return kStreamInterfaces; }

}  // namespace bulkhead::bindings

#pragma once

#include "renderer_process/web/streams/readable_stream.h"

namespace bulkhead::web {

struct StreamIteratorOptions {
  bool prevent_cancel = false;
};

// What `for await` gets from a stream. https://streams.spec.whatwg.org/#rs-asynciterator
class StreamIterator final : public ScriptObject {
 public:
  static DomResult<StreamIterator*> Create(ReadableStream& stream, const StreamIteratorOptions& options);

  StreamIterator(StreamReader& reader, bool prevent_cancel)
      : realm_(&reader.Stream()->Realm()), reader_(&reader), prevent_cancel_(prevent_cancel) {}
  std::string_view InterfaceName() const override { return "ReadableStream AsyncIterator"; }
  void Trace(Visitor* visitor) const override;

  // Each call waits for the one before it. https://webidl.spec.whatwg.org/#js-asynchronous-iterator-prototype-object
  Promise& Next();
  Promise& Return(std::optional<ScriptValue*> value);

 private:
  class Request;

  Promise& AfterOngoing(Reaction& steps);
  Completion ReadNext();
  Completion Finish(ScriptValue& value, ScriptValue& previous);

  Member<ScriptRealm> realm_;
  Member<StreamReader> reader_;
  Member<Promise> ongoing_;
  bool prevent_cancel_;
};

}  // namespace bulkhead::web

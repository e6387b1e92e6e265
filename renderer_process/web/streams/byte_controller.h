#pragma once

#include <deque>

#include "renderer_process/web/streams/readable_controller.h"

namespace bulkhead::web {

class ByteController;

// A reader's buffer, lent to the source. https://streams.spec.whatwg.org/#rs-byob-request-class
class ByobRequest final : public ScriptObject {
 public:
  ByobRequest(ByteController& controller, ScriptValue& view);
  std::string_view InterfaceName() const override { return "ReadableStreamBYOBRequest"; }
  void Trace(Visitor* visitor) const override;

  ScriptValue* View() const { return view_; }
  DomResult<void> Respond(uint32_t written);
  DomResult<void> RespondWithNewView(ScriptValue& view);
  void Invalidate() { view_ = nullptr; }

 private:
  Member<ByteController> controller_;
  Member<ScriptValue> view_;
};

// The controller of a stream of bytes, whose reader may bring its own buffers. A buffer changes hands by being
// detached. https://streams.spec.whatwg.org/#rbs-controller-class
class ByteController final : public ReadableController {
 public:
  ByteController(ReadableStream& stream, UnderlyingSource& source, double high_water_mark, size_t auto_allocate_size)
      : ReadableController(stream, source, {high_water_mark, {}}), auto_allocate_size_(auto_allocate_size) {}
  std::string_view InterfaceName() const override { return "ReadableByteStreamController"; }
  void Trace(Visitor* visitor) const override;

  ByobRequest* GetByobRequest();
  bool IsForBytes() const override { return true; }
  Completion Enqueue(ScriptValue& chunk) override;
  Completion Close() override;
  void Finish() override;
  void PullSteps(ReadRequest& request) override;
  void ReleaseSteps() override;
  // `view` has been taken from the reader. https://streams.spec.whatwg.org/#readable-byte-stream-controller-pull-into
  void PullInto(ScriptValue& view, size_t minimum_fill, ReadRequest& request);

 private:
  friend class ByobRequest;

  // https://streams.spec.whatwg.org/#pull-into-descriptor
  struct Target {
    Member<ScriptValue> view;
    size_t size;
    size_t element_size = 1;
    size_t minimum_fill = 1;
    size_t filled = 0;
    bool has_reader = true;
  };

  void DropChunks() override;
  DomResult<void> Respond(size_t written, ScriptValue* new_view);
  // Takes the first target's buffer back from the source. False if the source has detached it.
  bool ReclaimFirstTarget();
  // Queues a copy of what the first target has beyond its first `kept` bytes, ahead of all else.
  void QueueRestOfFirstTarget(size_t kept);
  // Returns whether it has enough.
  bool FillFromQueue(Target& target);
  ScriptValue& TakeFirstTarget();
  void ServeReads();

  size_t auto_allocate_size_;
  std::deque<Target> targets_;
  Member<ByobRequest> byob_request_;
};

}  // namespace bulkhead::web

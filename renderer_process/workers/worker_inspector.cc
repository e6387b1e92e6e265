#include "renderer_process/workers/worker_inspector.h"

#include "ipc/payload.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::workers {
namespace {

constexpr size_t kMaxLabelLength = 1 << 16;

}  // namespace

WorkerInspector::WorkerInspector(WorkerPool& pool, uint32_t document_id, web::WorkerGlobalScope& global)
    : pool_(pool),
      agent_(
          bindings::Realm::For(global, bindings::WorldId::kMain), document_id,
          [this](bindings::WorldId, std::string_view method, const std::string& params) { OnEvent(method, params); }) {
  agent_.SetReportsEvents(true);
  id_ = pool.AddInspector([loop = scheduler::EventLoop::Current().Handle(), weak = weak_factory_.GetWeakPtr()](
                              uint64_t call_id, std::string method, std::string params) {
    loop.Post(scheduler::TaskSource::kInternal,
              [weak, call_id, method = std::move(method), params = std::move(params)] {
                if (WorkerInspector* self = weak.Get()) self->OnCommand(call_id, method, params);
              });
  });
  proto::RendererToBrowser message = NewMessage();
  proto::WorkerInspection::Started& started = *message.mutable_worker_inspection()->mutable_started();
  started.set_document_id(document_id);
  started.set_url(global.GetUrl().Href().substr(0, kMaxLabelLength));
  started.set_name(global.Name().substr(0, kMaxLabelLength));
  started.set_is_shared(global.InterfaceName() == "SharedWorkerGlobalScope");
  pool_.AsyncHttp().Browser().Send(message);
}

WorkerInspector::~WorkerInspector() {
  pool_.RemoveInspector(id_);
  proto::RendererToBrowser message = NewMessage();
  message.mutable_worker_inspection()->set_ended(true);
  pool_.AsyncHttp().Browser().Send(message);
}

void WorkerInspector::DidRunScript() const {
  proto::RendererToBrowser message = NewMessage();
  message.mutable_worker_inspection()->set_ran_script(true);
  pool_.AsyncHttp().Browser().Send(message);
}

proto::RendererToBrowser WorkerInspector::NewMessage() const {
  proto::RendererToBrowser message;
  message.mutable_worker_inspection()->set_worker_id(id_);
  return message;
}

void WorkerInspector::OnCommand(uint64_t call_id, const std::string& method, const std::string& params) {
  agent_.Dispatch(method, params, bindings::WorldId::kMain, [this, call_id](const inspector::CommandResult& result) {
    proto::RendererToBrowser message = NewMessage();
    message.mutable_worker_inspection()->set_call_id(call_id);
    proto::FrameReply& reply = *message.mutable_worker_inspection()->mutable_reply();
    ipc::Descriptors region;
    if (result) {
      region = ipc::WritePayload(*result, *reply.mutable_result());
    } else {
      reply.set_error_code(result.error().code);
      reply.set_error(result.error().message);
    }
    pool_.AsyncHttp().Browser().Send(message, std::move(region));
  });
}

void WorkerInspector::OnEvent(std::string_view method, const std::string& params) const {
  proto::RendererToBrowser message = NewMessage();
  proto::InspectorMessage& event = *message.mutable_worker_inspection()->mutable_event();
  event.set_method(std::string(method));
  ipc::Descriptors region = ipc::WritePayload(params, *event.mutable_params());
  pool_.AsyncHttp().Browser().Send(message, std::move(region));
}

}  // namespace bulkhead::workers

#include "browser_process/process_model/renderer_host.h"

#include "browser_process/browser.h"
#include "browser_process/devices/device_requests.h"
#include "browser_process/navigation/local_file.h"
#include "browser_process/storage/storage_host.h"
#include "browser_process/tabs/tab.h"
#include "browser_process/tabs/window_messages.h"
#include "ipc/payload.h"

namespace bulkhead::browser {

using RendererPeer = ipc::Peer<proto::RendererToBrowser, proto::BrowserToRenderer>;

RendererHost::RendererHost(Browser& browser, RendererId id, UniqueFd channel)
    : browser_(browser),
      id_(id),
      endpoint_(
          RendererPeer(std::move(channel), browser.IoRunner()),
          [this, &pool = browser.Renderers(), id](Received received) {
            if (const Verdict verdict = OnMessage(received); !verdict)
              pool.EndForBadMessage(id, verdict.error().reason);
          },
          [&pool = browser.Renderers(), &launcher = browser.Launcher(), id](ipc::CloseReason reason) {
            if (reason == ipc::CloseReason::kMalformedMessage) return pool.EndForBadMessage(id, "a malformed message");
            pool.End(id, launcher.WhyItCannotStart(ChildKind::kRenderer).value_or("its renderer process has crashed"));
          }) {
  proto::BrowserToRenderer message;
  message.mutable_settings()->set_user_agent(browser.GetSettings().user_agent);
  message.mutable_settings()->set_inspects_workers(browser.GetWorkerObserver() != nullptr);
  if (const auto seed = browser.GetSettings().shuffle_seed) message.mutable_settings()->set_shuffle_seed(*seed);
  Send(message);
}

void RendererHost::Send(const proto::BrowserToRenderer& message, ipc::Descriptors descriptors) {
  endpoint_.Send(message, std::move(descriptors));
}

void RendererHost::Request(const proto::BrowserToRenderer& message, ipc::Descriptors descriptors,
                           RendererEndpoint::ReplyHandler on_reply) {
  endpoint_.Request(message, std::move(descriptors), std::move(on_reply));
}

void RendererHost::Trust(const Principal& principal) {
  if (!principal.origin.IsOpaque()) origins_.insert(principal.origin.Key());
  if (std::optional<std::string> key = principal.StorageKey()) storage_keys_.insert(std::move(*key));
}

void RendererHost::Ping(Task on_answer) {
  proto::BrowserToRenderer message;
  message.mutable_ping();
  Request(message, {}, [on_answer = std::move(on_answer)](const auto& reply) mutable {
    if (reply) on_answer();
  });
}

void RendererHost::ReportResponsiveness() {
  for (FrameHost* frame : frames_) {
    if (frame->IsLocalRoot())
      frame->GetTab().Notify(&TabObserver::OnResponsiveChanged, *frame, monitor_.IsResponsive());
  }
}

void RendererHost::InterruptScript() {
  proto::BrowserToRenderer message;
  message.mutable_interrupt_script();
  Send(message);
}

void RendererHost::Crash() {
  proto::BrowserToRenderer message;
  message.mutable_crash();
  Send(message);
}

Verdict RendererHost::OnMessage(Received& received) {
  const proto::RendererToBrowser& message = received.message;
  const bool is_first = !std::exchange(has_spoken_, true);
  switch (message.body_case()) {
    case proto::RendererToBrowser::kStarted:
      if (!is_first) return Lie("a second announcement");
      return OnStarted(message.started().pid(), received.TakeDescriptor());
    case proto::RendererToBrowser::kDocumentEvent: {
      FrameHost* frame = FindFrameByDocument(message.document_event().document_id());
      return frame ? frame->OnDocumentEvent(message.document_event(), received.descriptors) : Verdict();
    }
    case proto::RendererToBrowser::kCreateFrame: OnCreateFrame(message.create_frame(), received.request_id); return {};
    case proto::RendererToBrowser::kWindowMessage:
      return RouteWindowMessage(browser_, *this, std::move(*received.message.mutable_window_message()),
                                std::move(received.descriptors));
    case proto::RendererToBrowser::kConnectSharedWorker: {
      const proto::ConnectSharedWorker& request = message.connect_shared_worker();
      const FrameHost* frame = FindFrameByDocument(request.document_id());
      return frame ? browser_.Workers().Connect(*frame, request.script(), std::move(received.descriptors)) : Verdict();
    }
    case proto::RendererToBrowser::kWorkerInspection:
      if (WorkerObserver* observer = browser_.GetWorkerObserver()) {
        observer->OnWorkerMessage(*this, message.worker_inspection(), received.descriptors);
      }
      return {};
    case proto::RendererToBrowser::kBroadcast:
      return browser_.Broadcasts().OnMessage(*this, message.broadcast(), received.descriptors);
    case proto::RendererToBrowser::kRunDialog: OnRunDialog(message.run_dialog(), received.request_id); return {};
    case proto::RendererToBrowser::kDeviceRequest: {
      proto::BrowserToRenderer reply;
      if (FrameHost* frame = FindFrameByDocument(message.device_request().document_id()))
        *reply.mutable_device_answer() = AnswerDeviceRequest(*frame, message.device_request());
      endpoint_.Reply(received.request_id, reply);
      return {};
    }
    case proto::RendererToBrowser::kMatchFont: OnMatchFont(message.match_font(), received.request_id); return {};
    case proto::RendererToBrowser::kReadLocalFile:
      return OnReadLocalFile(message.read_local_file(), received.request_id);
    case proto::RendererToBrowser::kOpenNetworkChannel:
      OnOpenNetworkChannel(message.open_network_channel(), received.request_id);
      return {};
    case proto::RendererToBrowser::kReadStorage: return OnReadStorage(message.read_storage(), received.request_id);
    case proto::RendererToBrowser::kConnectDatabases:
      return ConnectDatabases(browser_, *this, message.connect_databases(), received.TakeDescriptor());
    case proto::RendererToBrowser::kWriteStorage: return WriteStorage(browser_, *this, message.write_storage());
    case proto::RendererToBrowser::kFrameReply:
    case proto::RendererToBrowser::BODY_NOT_SET: break;
  }
  return Lie("an unknown message");
}

Verdict RendererHost::OnStarted(pid_t pid, UniqueFd pidfd) {
  process_.emplace(pid, std::move(pidfd));
  browser_.Launcher().NoteStarted(ChildKind::kRenderer);
  browser_.Renderers().CheckAllStarted();
  return {};
}

void RendererHost::OnMatchFont(const proto::MatchFont& question, ipc::RequestId request_id) {
  browser_.Files().WithFonts([question, request_id, renderer = RendererPeer(endpoint_)](FontMatcher& fonts) {
    std::optional<MatchedFont> font =
        question.has_family()
            ? fonts.MatchFamily(question.family(), std::clamp(question.weight(), 1U, 1000U), question.italic())
            : fonts.MatchCharacter(question.character(), question.language());
    proto::BrowserToRenderer reply;
    proto::FontMatch& match = *reply.mutable_font_match();
    if (!font) return renderer.Reply(request_id, reply);
    match.set_font_id(font->id);
    match.set_face_index(font->face_index);
    renderer.Reply(request_id, reply, ipc::MakeDescriptors(std::move(font->fd)));
  });
}

Verdict RendererHost::OnReadLocalFile(const proto::ReadLocalFile& message, ipc::RequestId request_id) {
  const std::optional<Url> url = Url::Parse(message.url());
  if (!url || url->Scheme() != "file") return Lie("a request for a file that is no file");
  if (!lock_.contains(Site::Of(*url))) return Lie("a request for a file from a web page");
  browser_.Files().Runner().Post([url = *url, request_id, renderer = RendererPeer(endpoint_)] {
    proto::BrowserToRenderer reply;
    proto::LocalFile& answer = *reply.mutable_local_file();
    const std::expected<LocalFile, std::string> file = ReadLocalFile(url, FileAccess::kRegularFilesOnly);
    if (!file) {
      answer.set_error(file.error());
      return renderer.Reply(request_id, reply);
    }
    answer.set_mime_type(file->mime_type);
    ipc::Descriptors descriptors = ipc::WritePayload(file->bytes, *answer.mutable_body());
    renderer.Reply(request_id, reply, std::move(descriptors));
  });
  return {};
}

void RendererHost::OnRunDialog(const proto::RunDialog& message, ipc::RequestId request_id) {
  auto dialog = std::make_unique<Dialog>(message, endpoint_, request_id);
  FrameHost* frame = FindFrameByDocument(message.document_id());
  if (!frame || frame->GetPrincipal().sandbox & kSandboxModals || !proto::RunDialog::Type_IsValid(message.type()))
    return;
  frame->GetTab().Notify(&TabObserver::OnDialog, *frame, dialog);
  if (!dialog) return;
  if (message.type() == proto::RunDialog::BEFORE_UNLOAD) return dialog->Accept("");
  frame->GetTab().Notify(&TabObserver::OnConsoleMessage, "Dismissed a dialog: " + message.message());
}

void RendererHost::OnOpenNetworkChannel(const proto::OpenNetworkChannel& message, ipc::RequestId request_id) {
  UniqueFd channel;
  if (const FrameHost* frame = FindFrameByDocument(message.document_id())) {
    channel =
        browser_.Network().OpenDocumentChannel(id_, frame->Context(), frame->Id(), frame->GetPrincipal(), std::nullopt);
  } else if (shared_worker_) {
    channel = browser_.Network().OpenDocumentChannel(id_, shared_worker_->context, FrameId{}, shared_worker_->principal,
                                                     std::nullopt);
  }
  proto::BrowserToRenderer reply;
  reply.mutable_network_channel();
  endpoint_.Reply(request_id, reply, channel ? ipc::MakeDescriptors(std::move(channel)) : ipc::Descriptors());
}

void RendererHost::OnCreateFrame(const proto::CreateFrame& message, ipc::RequestId request_id) {
  FrameHost* creator = FindFrameByDocument(message.document_id());
  if (request_id == ipc::RequestId::kNone || !creator || !creator->OnCreateFrame(message, request_id))
    Reply(request_id, {});
}

Verdict RendererHost::OnReadStorage(const proto::StorageAddress& address, ipc::RequestId request_id) {
  return ReadStorage(browser_, *this, address).transform([&](const proto::StorageItems& items) {
    proto::BrowserToRenderer reply;
    ipc::Descriptors descriptors = ipc::WritePayload(items.SerializeAsString(), *reply.mutable_storage_items());
    endpoint_.Reply(request_id, reply, std::move(descriptors));
  });
}

const Principal* RendererHost::PrincipalOf(uint32_t document_id) const {
  if (const FrameHost* frame = FindFrameByDocument(document_id)) return &frame->GetPrincipal();
  return shared_worker_ ? &shared_worker_->principal : nullptr;
}

FrameHost* RendererHost::FindFrameByDocument(uint32_t document_id) const {
  const auto found = std::ranges::find(frames_, NavigationId{document_id}, &FrameHost::DocumentId);
  return found == frames_.end() ? nullptr : *found;
}

}  // namespace bulkhead::browser

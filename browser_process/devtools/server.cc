#include "browser_process/devtools/server.h"

#include <boost/json/serialize.hpp>
#include <format>

#include "browser_process/devtools/downloads_domain.h"
#include "browser_process/devtools/http_endpoints.h"
#include "browser_process/devtools/inspected_tab.h"

namespace bulkhead::browser::devtools {

namespace {

std::vector<Target> TargetsOf(InspectedPage& page) {
  if (page.Parent()) return {{TargetType::kIframe, &page}};
  return {{TargetType::kTab, &page}, {TargetType::kPage, &page}};
}

}  // namespace

bool IsBeneath(const Target& target, const Target& parent) {
  if (parent.worker) return false;
  if (target.type == TargetType::kSharedWorker) return parent.type == TargetType::kBrowser;
  if (target.worker) return parent.type >= TargetType::kPage && target.worker->IsStartedBy(*parent.page);
  if (target.type == TargetType::kIframe)
    return parent.type != TargetType::kTab && parent.page == target.page->Parent();
  if (!parent.page) return target.page != nullptr;
  return parent.type == TargetType::kTab && target == Target{TargetType::kPage, parent.page};
}

Server::Server(Browser& browser) : browser_(browser) {
  for (const auto domain : {BrowserDomain, DomDomain, DownloadsDomain, EmulationDomain, FetchDomain, InputDomain,
                            IoDomain, NetworkDomain, PageDomain, PermissionsDomain, PrintingDomain, RuntimeDomain,
                            StorageDomain, TargetDomain, TracingDomain, WindowsDomain}) {
    for (const Method& method : domain()) methods_.emplace(method.name, method);
  }
  browser.OnTabOpened([this](Tab& tab) { OnTabOpened(tab); });
  browser.SetWorkerObserver(workers_.get());
  browser.Downloads().OnProgress([this](const Download& download) {
    for (const Session& session : sessions_) ReportDownload(session, download);
  });
}

Server::~Server() {
  browser_.OnTabOpened({});
  browser_.SetWorkerObserver(nullptr);
  browser_.Downloads().OnProgress({});
}

std::expected<std::string, std::string> Server::Listen(uint16_t port) {
  return ListenOnPort(port, browser_.IoRunner(), {MessageLoop::Current().Runner(), weak_factory_.GetWeakPtr()})
      .transform([this](uint16_t bound_port) {
        port_ = bound_port;
        return WebSocketUrlOf({});
      });
}

void Server::ServePipe(UniqueFd input, UniqueFd output) {
  devtools::ServePipe(std::move(input), std::move(output), browser_.IoRunner(),
                      {MessageLoop::Current().Runner(), weak_factory_.GetWeakPtr()});
}

std::vector<Target> Server::Targets() const {
  std::vector<Target> targets = {{}};
  for (const auto& tab : tabs_) {
    for (auto& [id, page] : tab->Pages()) targets.append_range(TargetsOf(page));
  }
  targets.append_range(workers_->Targets());
  return targets;
}

std::optional<Target> Server::FindTarget(std::string_view id) const {
  for (const Target& target : Targets()) {
    if (IdOf(target) == id) return target;
  }
  return std::nullopt;
}

std::string Server::IdOf(const Target& target) const {
  if (target.worker) return target.worker->Id();
  return !target.page                      ? browser_id_
         : target.type == TargetType::kTab ? target.page->GetInspectedTab().Id()
                                           : target.page->Id();
}

std::string Server::IdOfFrame(FrameId frame) const {
  return std::format("{}{:08X}", frame_id_prefix_, std::to_underlying(frame));
}

json::object Server::Describe(const Target& target) const {
  json::object info = {{"targetId", IdOf(target)}, {"type", target.TypeName()}, {"title", ""}, {"url", ""},
                       {"attached", true},         {"canAccessOpener", false}};
  if (target.worker) target.worker->Describe(info);
  if (!target.page) return info;
  const FrameHost& frame = target.page->Frame();
  info["title"] = frame.Title().empty() ? frame.GetUrl().Href() : AsJsonText(frame.Title());
  // Puppeteer holds a popup back for as long as its URL is empty.
  if (frame.Parent() || target.page->Root().IsDocumentAnnounced()) info["url"] = frame.VisibleUrl().Href();
  if (frame.Parent()) info["parentFrameId"] = IdOfFrame(frame.Parent()->Id());
  if (const FrameHost* creator =
          frame.Parent() ? nullptr : browser_.FindFrame(frame.GetTab().Creator().value_or(FrameId{}))) {
    info["openerId"] = IdOfFrame(creator->GetTab().MainFrame().Id());
    info["openerFrameId"] = IdOfFrame(creator->Id());
    info["canAccessOpener"] = frame.Opener() != nullptr;
  }
  info["attached"] = std::ranges::contains(target.page->Sessions(), target, &Session::GetTarget);
  info["browserContextId"] = std::to_string(std::to_underlying(frame.Context()));
  return info;
}

InspectedPage& Server::PageOf(const Tab& tab) const {
  return (*std::ranges::find(tabs_, &tab, [](const auto& other) { return &other->GetTab(); }))->MainPage();
}

Session& Server::AddSession(const std::shared_ptr<Link>& link, const Target& target, Session* parent, bool is_awaited) {
  Session& session = sessions_.emplace_back(*this, link, target, parent);
  session.is_awaited = is_awaited;
  if (target.page) target.page->AddSession(session);
  if (target.worker) target.worker->AddSession(session);
  return session;
}

Session& Server::Attach(Session& parent, const Target& target, bool is_awaited) {
  Session& session = AddSession(parent.GetLink(), target, &parent, is_awaited);
  parent.SendEvent("Target.attachedToTarget",
                   {{"sessionId", session.Id()}, {"targetInfo", Describe(target)}, {"waitingForDebugger", is_awaited}});
  if (target.worker) target.worker->Greet(session);
  return session;
}

void Server::Detach(Session& session) {
  for (auto child = sessions_.end();
       (child = std::ranges::find(sessions_, &session, &Session::Parent)) != sessions_.end();) {
    Detach(*child);
  }
  if (session.Parent()) {
    session.Parent()->SendEvent("Target.detachedFromTarget",
                                {{"sessionId", session.Id()}, {"targetId", IdOf(session.GetTarget())}});
  } else {
    session.GetLink()->Close();
  }
  if (session.GetTarget().page) session.Page().RemoveSession(session);
  if (InspectedWorker* worker = session.GetTarget().worker) worker->RemoveSession(session);
  sessions_.remove_if([&session](const Session& other) { return &other == &session; });
}

Session* Server::FindSession(const Link* link, std::string_view id) {
  const auto found = std::ranges::find_if(
      sessions_, [&](const Session& session) { return session.GetLink().get() == link && session.Id() == id; });
  return found == sessions_.end() ? nullptr : &*found;
}

bool Server::HasAttached(const Session& parent, const Target& target) const {
  return std::ranges::any_of(
      sessions_, [&](const Session& session) { return session.Parent() == &parent && session.GetTarget() == target; });
}

void Server::Announce(InspectedPage& page, std::string_view event, const json::object& params) {
  for (const Target& target : TargetsOf(page)) Announce(target, event, params);
}

void Server::Announce(const Target& target, std::string_view event, json::object params) {
  if (event == "Target.targetCreated" || event == "Target.targetInfoChanged") {
    params["targetInfo"] = Describe(target);
  } else {
    params["targetId"] = IdOf(target);
  }
  for (const Session& session : sessions_) {
    if (session.discovers && session.discovers->Accepts(target)) session.SendEvent(event, params);
  }
}

void Server::OnTabOpened(Tab& tab) {
  OnPageAdded(tabs_.emplace_back(std::make_unique<InspectedTab>(*this, tab))->MainPage());
}

void Server::AutoAttach(std::span<const Target> targets) {
  for (Session& session : sessions_) {
    for (const Target& target : targets) {
      if (session.auto_attaches && IsBeneath(target, session.GetTarget()) && session.auto_attaches->Accepts(target)) {
        Attach(session, target, session.pauses_new_targets && !target.worker);
      }
    }
  }
}

void Server::OnWorkerAdded(InspectedWorker& worker) {
  const Target target = worker.AsTarget();
  Announce(target, "Target.targetCreated");
  AutoAttach({&target, 1});
}

void Server::OnWorkerGoing(InspectedWorker& worker) {
  while (!worker.Sessions().empty()) Detach(*worker.Sessions().back());
  Announce(worker.AsTarget(), "Target.targetDestroyed");
}

void Server::OnPageAdded(InspectedPage& page) {
  Announce(page, "Target.targetCreated");
  AutoAttach(TargetsOf(page));
}

void Server::OnPageGoing(InspectedPage& page) {
  while (!page.Sessions().empty()) Detach(*page.Sessions().back());
  Announce(page, "Target.targetDestroyed");
}

void Server::OnTabClosing(InspectedTab& tab) {
  std::erase_if(tabs_, [&tab](const auto& other) { return other.get() == &tab; });
}

std::string Server::WebSocketUrlOf(const Target& target) const {
  return std::format("ws://127.0.0.1:{}/devtools/{}/{}", port_, target.TypeName(), IdOf(target));
}

std::optional<std::string> Server::OnHttpRequest(const std::string& path, bool is_put) {
  return AnswerHttpRequest(*this, path, is_put);
}

bool Server::OnConnect(const std::shared_ptr<Link>& link, const std::string& path) {
  if (path.empty()) pipe_ = link.get();
  const std::optional<Target> target = path.empty() ? Target() : FindTarget(path.substr(path.rfind('/') + 1));
  if (target) AddSession(link, *target, nullptr);
  return target.has_value();
}

void Server::OnMessage(const Link* link, const std::string& message) {
  const Session* root = FindSession(link, "");
  if (!root) return;
  const std::optional<json::value> parsed = ParseJson(message);
  const json::object* command = parsed ? parsed->if_object() : nullptr;
  if (!command)
    return Call(root->GetLink(), {}, "").Fail("Message must be a JSON object", parsed ? kInvalidRequest : kParseError);
  const json::value* id = command->if_contains("id");
  if (!id || !id->is_int64())
    return Call(root->GetLink(), {}, "").Fail("Message must have integer 'id' property", kInvalidRequest);

  std::optional<std::string> session_id;
  Session* session =
      ReadParam(command->if_contains("sessionId"), session_id) ? FindSession(link, session_id.value_or("")) : nullptr;
  Call call(root->GetLink(), id->get_int64(), session ? session->Id() : "");
  if (!session) return call.Fail("Session with given id not found.", kSessionNotFound);
  std::string name;
  if (!ReadParam(command->if_contains("method"), name))
    return call.Fail("Message must have string 'method' property", kInvalidRequest);
  InspectedWorker* worker = session->GetTarget().worker;
  const bool is_for_worker = worker && name.starts_with("Runtime.");
  const auto method = methods_.find(name);
  if (method == methods_.end() ||
      (!is_for_worker && method->second.needs_page && session->GetTarget().type < TargetType::kPage)) {
    return call.Fail("'" + name + "' wasn't found", kMethodNotFound);
  }
  const json::value* params = command->if_contains("params");
  if (params && !params->is_object()) return call.Fail("Invalid parameters: params must be an object", kInvalidParams);
  const json::object no_params;
  const json::object& arguments = params ? params->get_object() : no_params;
  if (is_for_worker) return worker->Dispatch(*session, std::move(call), name, arguments);
  method->second.run(*session, std::move(call), arguments);
}

void Server::OnDisconnect(const Link* link) {
  if (Session* root = FindSession(link, "")) Detach(*root);
  if (link == pipe_) MessageLoop::Current().Quit();
}

}  // namespace bulkhead::browser::devtools

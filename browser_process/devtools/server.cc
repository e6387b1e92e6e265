#include "browser_process/devtools/server.h"

#include <boost/json/serialize.hpp>
#include <format>

#include "base/ascii.h"
#include "browser_process/devtools/inspected_page.h"

namespace bulkhead::browser::devtools {

Server::Server(Browser& browser) : browser_(browser) {
  for (const auto domain : {BrowserDomain, EmulationDomain, NetworkDomain, PageDomain, RuntimeDomain, TargetDomain}) {
    for (const Method& method : domain()) methods_.emplace(method.name, method);
  }
  browser.OnTabOpened([this](Tab& tab) { OnTabOpened(tab); });
}

Server::~Server() { browser_.OnTabOpened({}); }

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
  for (const auto& page : pages_)
    targets.insert(targets.end(), {{TargetType::kTab, page.get()}, {TargetType::kPage, page.get()}});
  return targets;
}

std::optional<Target> Server::FindTarget(std::string_view id) const {
  for (const Target& target : Targets()) {
    if (IdOf(target) == id) return target;
  }
  return std::nullopt;
}

std::string Server::IdOf(const Target& target) const {
  return !target.page ? browser_id_ : target.type == TargetType::kTab ? target.page->TabId() : target.page->Id();
}

json::object Server::Describe(const Target& target) const {
  json::object info = {{"targetId", IdOf(target)}, {"type", target.TypeName()}, {"title", ""}, {"url", ""},
                       {"attached", true},         {"canAccessOpener", false}};
  if (!target.page) return info;
  const FrameHost& frame = target.page->Frame();
  info["title"] = frame.Title().empty() ? frame.GetUrl().Href() : AsJsonText(frame.Title());
  info["url"] = frame.GetUrl().Href();
  info["attached"] = std::ranges::contains(target.page->Sessions(), target, &Session::GetTarget);
  info["browserContextId"] = std::to_string(std::to_underlying(frame.Context()));
  return info;
}

InspectedPage& Server::PageOf(const Tab& tab) const {
  return **std::ranges::find(pages_, &tab, [](const auto& page) { return &page->GetTab(); });
}

Session& Server::AddSession(const std::shared_ptr<Link>& link, const Target& target, Session* parent) {
  Session& session = sessions_.emplace_back(*this, link, target, parent);
  if (target.page) target.page->AddSession(session);
  return session;
}

Session& Server::Attach(Session& parent, const Target& target, bool is_awaited) {
  Session& session = AddSession(parent.GetLink(), target, &parent);
  session.is_awaited = is_awaited;
  parent.SendEvent("Target.attachedToTarget",
                   {{"sessionId", session.Id()}, {"targetInfo", Describe(target)}, {"waitingForDebugger", is_awaited}});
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
  for (const Target target : {Target{TargetType::kTab, &page}, Target{TargetType::kPage, &page}}) {
    json::object whole = params;
    if (event == "Target.targetCreated" || event == "Target.targetInfoChanged") {
      whole["targetInfo"] = Describe(target);
    } else {
      whole["targetId"] = IdOf(target);
    }
    for (const Session& session : sessions_) {
      if (session.discovers && session.discovers->Accepts(target)) session.SendEvent(event, whole);
    }
  }
}

void Server::OnTabOpened(Tab& tab) {
  InspectedPage& page = *pages_.emplace_back(std::make_unique<InspectedPage>(*this, tab));
  Announce(page, "Target.targetCreated");
  for (Session& session : sessions_) {
    if (session.GetTarget().page || !session.auto_attaches) continue;
    for (const Target target : {Target{TargetType::kTab, &page}, Target{TargetType::kPage, &page}}) {
      if (session.auto_attaches->Accepts(target)) Attach(session, target, session.pauses_new_targets);
    }
  }
}

void Server::OnTabClosing(InspectedPage& page) {
  while (!page.Sessions().empty()) Detach(*page.Sessions().back());
  Announce(page, "Target.targetDestroyed");
  std::erase_if(pages_, [&page](const auto& other) { return other.get() == &page; });
}

std::string Server::WebSocketUrlOf(const Target& target) const {
  return std::format("ws://127.0.0.1:{}/devtools/{}/{}", port_, target.TypeName(), IdOf(target));
}

std::optional<std::string> Server::OnHttpRequest(const std::string& path) {
  std::string_view rest = path;
  const std::string_view name = Trim(TakeUntil(rest, "?"), "/");
  if (name == "json/version") {
    return json::serialize(json::object{{"Browser", kProduct},
                                        {"Protocol-Version", kProtocolVersion},
                                        {"User-Agent", AsJsonText(browser_.GetSettings().user_agent)},
                                        {"webSocketDebuggerUrl", WebSocketUrlOf({})}});
  }
  if (name != "json" && name != "json/list") return std::nullopt;
  json::array list;
  for (const auto& page : pages_) {
    const Target target = {TargetType::kPage, page.get()};
    const json::object info = Describe(target);
    list.push_back(json::object{{"id", page->Id()},
                                {"type", "page"},
                                {"title", info.at("title")},
                                {"url", info.at("url")},
                                {"webSocketDebuggerUrl", WebSocketUrlOf(target)}});
  }
  return json::serialize(list);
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
  const auto method = methods_.find(name);
  if (method == methods_.end() || (method->second.needs_page && session->GetTarget().type != TargetType::kPage)) {
    return call.Fail("'" + name + "' wasn't found", kMethodNotFound);
  }
  const json::value* params = command->if_contains("params");
  if (params && !params->is_object()) return call.Fail("Invalid parameters: params must be an object", kInvalidParams);
  const json::object no_params;
  method->second.run(*session, std::move(call), params ? params->get_object() : no_params);
}

void Server::OnDisconnect(const Link* link) {
  if (Session* root = FindSession(link, "")) Detach(*root);
  if (link == pipe_) MessageLoop::Current().Quit();
}

}  // namespace bulkhead::browser::devtools

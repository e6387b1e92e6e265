// https://chromedevtools.github.io/devtools-protocol/tot/Target/

#include "base/http/proxy_rules.h"
#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

constexpr std::string_view kNoSuchTarget = "No target with given id found";
constexpr std::string_view kOnlyFlat = "Only flat sessions are supported: pass flatten: true";

void SetDiscoverTargets(Session& session, Call call, bool discover, const std::optional<json::array>& filter) {
  const bool was_discovering = session.discovers.has_value();
  session.discovers = discover ? std::optional(TargetFilter(filter)) : std::nullopt;
  for (const Target& target : session.GetServer().Targets()) {
    if (discover && !was_discovering && session.discovers->Accepts(target)) {
      session.SendEvent("Target.targetCreated", {{"targetInfo", session.GetServer().Describe(target)}});
    }
  }
  call.Reply();
}

void SetAutoAttach(Session& session, Call call, bool auto_attach, bool wait_for_debugger, std::optional<bool> flatten,
                   const std::optional<json::array>& filter) {
  if (auto_attach && !flatten.value_or(false)) return call.Fail(kOnlyFlat);
  session.auto_attaches = auto_attach ? std::optional(TargetFilter(filter)) : std::nullopt;
  session.pauses_new_targets = wait_for_debugger;
  Server& server = session.GetServer();
  for (const Target& target : server.Targets()) {
    if (auto_attach && IsBeneath(target, session.GetTarget()) && session.auto_attaches->Accepts(target) &&
        !server.HasAttached(session, target)) {
      server.Attach(session, target);
    }
  }
  call.Reply();
}

void AttachToTarget(Session& session, Call call, const std::string& id, std::optional<bool> flatten) {
  const std::optional<Target> target = session.GetServer().FindTarget(id);
  if (!target) return call.Fail(kNoSuchTarget, kInvalidParams);
  if (!flatten.value_or(false)) return call.Fail(kOnlyFlat);
  call.Reply({{"sessionId", session.GetServer().Attach(session, *target).Id()}});
}

void AttachToBrowser(Session& session, Call call) {
  call.Reply({{"sessionId", session.GetServer().Attach(session, {}).Id()}});
}

void DetachFromTarget(Session& session, Call call, const std::string& id) {
  Session* other = session.GetServer().FindSession(session.GetLink().get(), id);
  if (!other || !other->Parent()) return call.Fail("No session with given id", kInvalidParams);
  session.GetServer().Detach(*other);
  call.Reply();
}

void GetTargets(Session& session, Call call, const std::optional<json::array>& filter) {
  json::array infos;
  for (const Target& target : session.GetServer().Targets()) {
    if (TargetFilter(filter).Accepts(target)) infos.push_back(session.GetServer().Describe(target));
  }
  call.Reply({{"targetInfos", infos}});
}

void GetTargetInfo(Session& session, Call call, const std::optional<std::string>& id) {
  const std::optional<Target> target = id ? session.GetServer().FindTarget(*id) : session.GetTarget();
  target ? call.Reply({{"targetInfo", session.GetServer().Describe(*target)}})
         : call.Fail(kNoSuchTarget, kInvalidParams);
}

void CreateTarget(Session& session, Call call, const std::string& text,
                  const std::optional<std::string>& context_name) {
  Browser& browser = session.GetServer().GetBrowser();
  std::optional<Url> url = text.empty() ? Url() : Url::Parse(text);
  if (!url || url->Href().size() > Url::kMaxLength) return call.Fail("Cannot navigate to invalid URL");
  const std::optional<ContextId> context = context_name ? session.FindContext(context_name, call) : ContextId::kDefault;
  if (!context) return;
  InspectedPage& page = session.GetServer().PageOf(browser.OpenTab(*context));
  page.Frame().EnsureDocument();
  if (*url != Url()) page.Frame().Navigate({.url = std::move(*url)}, {NavigationCause::Kind::kReplace});
  call.Reply({{"targetId", page.Id()}});
}

void CloseTarget(Session& session, Call call, const std::string& id) {
  const std::optional<Target> target = session.GetServer().FindTarget(id);
  if (!target || !target->page || target->page->Parent()) return call.Fail(kNoSuchTarget, kInvalidParams);
  call.Reply({{"success", true}});
  session.GetServer().GetBrowser().CloseTab(target->page->GetTab());
}

void CreateContext(Session& session, Call call, const std::optional<std::string>& proxy,
                   const std::optional<std::string>& bypass_list) {
  const auto rules = ProxyRules::Parse(proxy.value_or(""), bypass_list.value_or(""));
  if (!rules) return call.Fail("Invalid parameters: proxyServer: " + rules.error(), kInvalidParams);
  Browser& browser = session.GetServer().GetBrowser();
  const ContextId context = browser.CreateContext();
  if (proxy) browser.Network().SetProxy(context, *proxy, bypass_list.value_or(""));
  call.Reply({{"browserContextId", std::to_string(std::to_underlying(context))}});
}

void DisposeContext(Session& session, Call call, const std::string& name) {
  Browser& browser = session.GetServer().GetBrowser();
  const std::optional<ContextId> context = session.FindContext(name, call);
  if (!context) return;
  if (context == ContextId::kDefault) return call.Fail("Failed to find context with id " + name);
  browser.DisposeContext(*context);
  call.Reply();
}

void GetContexts(Session& session, Call call) {
  json::array names;
  for (const auto& [id, context] : session.GetServer().GetBrowser().Contexts()) {
    if (id != ContextId::kDefault) names.emplace_back(std::to_string(std::to_underlying(id)));
  }
  call.Reply({{"browserContextIds", names},
              {"defaultBrowserContextId", std::to_string(std::to_underlying(ContextId::kDefault))}});
}

}  // namespace

Domain TargetDomain() {
  return {
      AnyMethod("Target.setDiscoverTargets", SetDiscoverTargets, {"discover", "filter"}),
      AnyMethod("Target.setAutoAttach", SetAutoAttach, {"autoAttach", "waitForDebuggerOnStart", "flatten", "filter"}),
      AnyMethod("Target.attachToTarget", AttachToTarget, {"targetId", "flatten"}),
      AnyMethod("Target.attachToBrowserTarget", AttachToBrowser),
      AnyMethod("Target.detachFromTarget", DetachFromTarget, {"sessionId"}),
      AnyMethod("Target.getTargets", GetTargets, {"filter"}),
      AnyMethod("Target.getTargetInfo", GetTargetInfo, {"targetId"}),
      AnyMethod("Target.createTarget", CreateTarget, {"url", "browserContextId"}),
      AnyMethod("Target.closeTarget", CloseTarget, {"targetId"}),
      AnyMethod("Target.createBrowserContext", CreateContext, {"proxyServer", "proxyBypassList"}),
      AnyMethod("Target.disposeBrowserContext", DisposeContext, {"browserContextId"}),
      AnyMethod("Target.getBrowserContexts", GetContexts),
  };
}

}  // namespace bulkhead::browser::devtools

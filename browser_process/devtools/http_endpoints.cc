#include "browser_process/devtools/http_endpoints.h"

#include <boost/json/serialize.hpp>

#include "base/ascii.h"
#include "base/url/percent_encoding.h"
#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

json::object DescribeEndpoint(const Server& server, const Target& target) {
  const json::object info = server.Describe(target);
  return {{"id", server.IdOf(target)},
          {"type", "page"},
          {"title", info.at("title")},
          {"url", info.at("url")},
          {"webSocketDebuggerUrl", server.WebSocketUrlOf(target)}};
}

json::object DescribeProtocol(const Server& server) {
  std::map<std::string_view, json::array> commands;
  for (const auto& [name, method] : server.Methods()) {
    commands[name.substr(0, name.find('.'))].push_back(json::object{{"name", name.substr(name.find('.') + 1)}});
  }
  json::array domains;
  for (const auto& [domain, list] : commands) domains.push_back(json::object{{"domain", domain}, {"commands", list}});
  return {{"version", json::object{{"major", kProtocolVersion.substr(0, 1)}, {"minor", kProtocolVersion.substr(2)}}},
          {"domains", domains}};
}

std::optional<std::string> OpenEndpoint(Server& server, std::string_view query) {
  const std::optional<Url> url = query.empty() ? Url() : Url::Parse(PercentDecode(query));
  if (!url) return std::nullopt;
  InspectedPage& page = server.PageOf(server.GetBrowser().OpenTab());
  page.Frame().EnsureDocument();
  if (*url != Url()) page.Frame().Navigate({.url = *url}, {NavigationCause::Kind::kReplace});
  json::object described = DescribeEndpoint(server, {TargetType::kPage, &page});
  described["url"] = url->Href();
  return json::serialize(described);
}

}  // namespace

std::optional<std::string> AnswerHttpRequest(Server& server, std::string_view path, bool is_put) {
  const std::string_view name = Trim(TakeUntil(path, "?"), "/");
  if (name == "json/version") {
    return json::serialize(json::object{{"Browser", kProduct},
                                        {"Protocol-Version", kProtocolVersion},
                                        {"User-Agent", AsJsonText(server.GetBrowser().GetSettings().user_agent)},
                                        {"webSocketDebuggerUrl", server.WebSocketUrlOf({})}});
  }
  if (name == "json/protocol") return json::serialize(DescribeProtocol(server));
  // Any page can send a GET without saying who it is.
  if (name == "json/new" && is_put) return OpenEndpoint(server, path.substr(path.empty() ? 0 : 1));
  if (name.starts_with("json/close/") || name.starts_with("json/activate/")) {
    const std::optional<Target> target = server.FindTarget(name.substr(name.rfind('/') + 1));
    if (!target || target->type != TargetType::kPage) return std::nullopt;
    if (name.starts_with("json/activate/")) return "Target activated";
    server.GetBrowser().CloseTab(target->page->GetTab());
    return "Target is closing";
  }
  if (name != "json" && name != "json/list") return std::nullopt;
  json::array list;
  for (const Target& target : server.Targets()) {
    if (target.type == TargetType::kPage) list.push_back(DescribeEndpoint(server, target));
  }
  return json::serialize(list);
}

}  // namespace bulkhead::browser::devtools

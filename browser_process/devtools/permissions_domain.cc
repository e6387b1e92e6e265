// The Browser domain's methods for permissions.
// https://chromedevtools.github.io/devtools-protocol/tot/Browser/#method-grantPermissions

#include "browser_process/devtools/server.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser::devtools {
namespace {

// The protocol's "idleDetection" is the standard's "idle-detection".
std::string PermissionNameOf(std::string_view type) {
  const std::map<std::string_view, std::string> irregular = {
      {"audioCapture", "microphone"},           {"videoCapture", "camera"},
      {"clipboardReadWrite", "clipboard-read"}, {"clipboardSanitizedWrite", "clipboard-write"},
      {"durableStorage", "persistent-storage"}, {"wakeLockScreen", "screen-wake-lock"}};
  if (irregular.contains(type)) return irregular.at(type);
  std::string name;
  for (const char c : type)
    name += c >= 'A' && c <= 'Z' ? std::string{'-', static_cast<char>(c - 'A' + 'a')} : std::string{c};
  return name;
}

// `change` gets the origin, which is empty for all.
void ChangePermissions(Session& session, Call call, const std::optional<std::string>& origin,
                       const std::optional<std::string>& context_name,
                       const std::function<void(Permissions&, const std::string&)>& change) {
  const std::optional<ContextId> context = session.FindContext(context_name, call);
  if (!context) return;
  const std::optional<Url> url = origin ? Url::Parse(*origin) : std::nullopt;
  if (origin && (!url || Origin::Of(*url).IsOpaque()))
    return call.Fail("Invalid parameters: origin is opaque, or is no URL", kInvalidParams);
  Browser& browser = session.GetServer().GetBrowser();
  change(browser.FindContext(*context)->GetPermissions(), url ? Origin::Of(*url).Serialize() : "");
  proto::FrameCommand command;
  command.set_permissions_changed(true);
  for (const std::unique_ptr<Tab>& tab : browser.Tabs()) {
    if (tab->Context() != *context) continue;
    for (FrameHost* frame : tab->MainFrame().Subtree()) frame->Tell(command);
  }
  call.Reply();
}

void GrantPermissions(Session& session, Call call, const json::array& types, const std::optional<std::string>& origin,
                      const std::optional<std::string>& context) {
  std::set<std::string> names;
  for (const json::value& type : types) {
    if (!type.is_string() || type.get_string().empty())
      return call.Fail("Invalid parameters: permissions", kInvalidParams);
    names.insert(PermissionNameOf(type.get_string()));
  }
  if (names.contains("clipboard-read")) names.insert("clipboard-write");
  ChangePermissions(session, std::move(call), origin, context,
                    [&](Permissions& permissions, const std::string& scope) { permissions.GrantOnly(scope, names); });
}

void SetPermission(Session& session, Call call, const json::object& descriptor, const std::string& setting,
                   const std::optional<std::string>& origin, const std::optional<std::string>& context) {
  const std::map<std::string, Permissions::State> states = {{"prompt", proto::DeviceAnswer::PROMPT},
                                                            {"granted", proto::DeviceAnswer::GRANTED},
                                                            {"denied", proto::DeviceAnswer::DENIED}};
  std::string name;
  if (!ReadMember(descriptor, "name", name) || name.empty())
    return call.Fail("Invalid parameters: permission", kInvalidParams);
  if (!states.contains(setting)) return call.Fail("Invalid parameters: setting", kInvalidParams);
  ChangePermissions(session, std::move(call), origin, context, [&](Permissions& permissions, const std::string& scope) {
    permissions.Set(scope, name, states.at(setting));
  });
}

void ResetPermissions(Session& session, Call call, const std::optional<std::string>& context) {
  ChangePermissions(session, std::move(call), std::nullopt, context,
                    [](Permissions& permissions, const std::string&) { permissions.Reset(); });
}

}  // namespace

Domain PermissionsDomain() {
  return {
      AnyMethod("Browser.grantPermissions", GrantPermissions, {"permissions", "origin", "browserContextId"}),
      AnyMethod("Browser.setPermission", SetPermission, {"permission", "setting", "origin", "browserContextId"}),
      AnyMethod("Browser.resetPermissions", ResetPermissions, {"browserContextId"}),
  };
}

}  // namespace bulkhead::browser::devtools

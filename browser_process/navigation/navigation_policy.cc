#include "browser_process/navigation/navigation_policy.h"

#include <algorithm>
#include <set>

#include "base/ascii.h"
#include "base/http/content_security_policy.h"
#include "base/url/document_url.h"
#include "browser_process/tabs/tab.h"
#include "ipc/security_policies.h"

namespace bulkhead::browser {
namespace {

bool HasOriginOfAnyAround(const FrameHost& source, const FrameHost* frame) {
  for (; frame; frame = frame->Parent()) {
    if (frame->GetPrincipal().origin.IsSameOrigin(source.GetPrincipal().origin)) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> RefuseTarget(const FrameHost& source, const FrameHost& target) {
  if (target.IsWithin(source)) return std::nullopt;
  const bool is_own_top = !target.Parent() && source.IsWithin(target);
  if (const SandboxFlags sandbox = source.GetPrincipal().sandbox; sandbox & kSandboxNavigation) {
    const bool is_by_user = !(sandbox & kSandboxTopNavigationByUser) && source.GetTab().Input().HasJustUsed(source);
    const bool allowed = is_own_top ? !(sandbox & kSandboxTopNavigation) || is_by_user : target.Opener() == &source;
    return allowed ? std::nullopt : std::optional("A sandboxed frame is not allowed to navigate that frame.");
  }
  // The standard asks no more, but then any frame could replace another site's. These are Chromium's conditions.
  if (is_own_top || source.GetTab().MainFrame().Opener() == &target || HasOriginOfAnyAround(source, &target) ||
      HasOriginOfAnyAround(source, target.Opener())) {
    return std::nullopt;
  }
  return "A page is not allowed to navigate a frame of an unrelated origin.";
}

// A page may not lead the user to a local file, nor fill a tab with a data: URL that could pass for any site.
std::optional<std::string> RefuseUrl(const Url& url, const Principal& source, bool is_child_frame) {
  const std::string& scheme = url.Scheme();
  if (source.url.Scheme() == "bulkhead" && !is_child_frame && (scheme == "bulkhead" || scheme == "file"))
    return std::nullopt;
  if (url.IsHttp() || url.IsAboutBlank() || scheme == "blob" || (scheme == "file" && source.url.Scheme() == "file") ||
      (is_child_frame && (scheme == "data" || IsAboutSrcdoc(url)))) {
    return std::nullopt;
  }
  return "A page is not allowed to navigate to a " + url.Protocol() + " URL.";
}

bool MayBeFramed(const HttpHeaders& headers, const Url& url, std::span<const Origin> ancestors) {
  const Origin self = Origin::Of(url);
  // 2. The newer header has the last word.
  if (const auto lists = DirectivesNamed(headers, "frame-ancestors"); !lists.empty()) {
    return std::ranges::all_of(ancestors, [&](const Origin& ancestor) {
      const std::optional<Url> place = Url::Parse(ancestor.Serialize());
      return place &&
             std::ranges::all_of(lists, [&](const auto& list) { return MatchesSourceList(*place, list, url); });
    });
  }
  std::set<std::string> options;
  for (const std::string& option : headers.GetAndSplit("X-Frame-Options")) options.insert(ToAsciiLower(option));
  // 6-7. Headers that contradict each other forbid it.
  if (options.contains("deny") ||
      (options.size() > 1 && (options.contains("sameorigin") || options.contains("allowall")))) {
    return false;
  }
  return !options.contains("sameorigin") ||
         std::ranges::all_of(ancestors, [&self](const Origin& ancestor) { return ancestor.IsSameOrigin(self); });
}

bool PoliciesAllow(const PolicyList& policies, std::string_view effective, const Url& url, bool is_redirected,
                   const Url& told_url, FrameHost* owner) {
  bool allows = true;
  for (const ContentSecurityPolicy& policy : policies) {
    const ContentSecurityPolicy::Directive* directive = policy.RefusesUrl(effective, url, {}, is_redirected);
    if (!directive) continue;
    allows &= policy.ReportsOnly();
    proto::FrameCommand command;
    proto::BlockedNavigation& blocked = *command.mutable_blocked_navigation();
    *blocked.mutable_policy() = ipc::WritePolicy(policy);
    blocked.set_effective_directive(effective);
    blocked.set_directive(directive->Serialize());
    blocked.set_url(told_url.Href());
    if (owner) owner->Tell(std::move(command));
  }
  return allows;
}

SandboxFlags SandboxOf(const HttpHeaders& headers) {
  SandboxFlags flags = 0;
  for (const std::string& tokens : DirectivesNamed(headers, "sandbox")) flags |= ParseSandboxingDirective(tokens);
  return flags;
}

}  // namespace bulkhead::browser

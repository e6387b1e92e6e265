#include "browser_process/browser_context.h"

namespace bulkhead::browser {

BrowserContext::BrowserContext(std::unique_ptr<Profile> profile) : profile_(std::move(profile)) {
  if (!profile_) return;
  Profile::Contents contents = profile_->TakeContents();
  for (const proto::Cookie& cookie : contents.cookies) cookies_[KeyOf(cookie)] = cookie;
  local_storage_ = std::move(contents.local_storage);
}

void BrowserContext::ApplyCookieChange(proto::CookieChange change) {
  const auto old = cookies_.extract(KeyOf(change.cookie()));
  if (!change.removed()) cookies_[KeyOf(change.cookie())] = change.cookie();
  // A session cookie is not saved, but it does replace one that was.
  if (!change.cookie().has_expires()) change.set_removed(true);
  if (profile_ && (!change.removed() || (old && old.mapped().has_expires()))) profile_->SaveCookieChange(change);
}

}  // namespace bulkhead::browser

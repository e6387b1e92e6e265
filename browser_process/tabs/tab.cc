#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

Tab::Tab(Browser& browser, ContextId context, std::shared_ptr<FrameGroup> group, std::optional<FrameId> creator)
    : context_(context), group_(std::move(group)), creator_(creator), main_frame_(browser, *this, nullptr) {
  group_->AddTab(*this);
}

Tab::~Tab() { group_->RemoveTab(*this); }

void Tab::AnnounceHistory(const RendererHost* source) {
  proto::FrameFacts facts = main_frame_.Facts();
  facts.clear_name();
  facts.clear_opener_id();
  group_->AnnounceUpdate(facts, source);
}

void Tab::TraverseHistory(int64_t delta, bool is_by_page) {
  const std::vector<int> steps = history_.Steps();
  const int64_t index = static_cast<int64_t>(history_.CurrentIndex()) + delta;
  if (index < 0 || index >= std::ssize(steps)) return;
  history_.SetCurrentStep(steps[index]);
  AnnounceHistory();
  main_frame_.GoToStep(steps[index], is_by_page);
}

}  // namespace bulkhead::browser

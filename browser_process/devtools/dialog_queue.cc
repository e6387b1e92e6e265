#include "browser_process/devtools/dialog_queue.h"

#include <array>

#include "browser_process/devtools/inspected_tab.h"

namespace bulkhead::browser::devtools {

bool DialogQueue::IsWatched() const {
  return std::ranges::any_of(tab_.MainPage().Sessions(),
                             [](const Session* session) { return session->enabled.contains(Events::kPage); });
}

void DialogQueue::Add(std::unique_ptr<Dialog> dialog, const std::string& frame_id, const std::string& url) {
  const proto::RunDialog& request = dialog->Request();
  json::object description = {{"url", url},
                              {"frameId", frame_id},
                              {"message", AsJsonText(request.message())},
                              {"type", std::array{"alert", "confirm", "prompt", "beforeunload"}.at(request.type())},
                              {"hasBrowserHandler", false},
                              {"defaultPrompt", AsJsonText(request.default_text())}};
  waiting_.push_back({std::move(dialog), std::move(description)});
  if (waiting_.size() == 1) ShowFirst();
}

void DialogQueue::AnswerFirst(bool accepts, const std::optional<std::string>& text) {
  const Waiting& first = waiting_.front();
  const std::string input = text.value_or(first.dialog->Request().default_text());
  if (accepts) first.dialog->Accept(input);
  tab_.MainPage().Emit(Events::kPage, "Page.javascriptDialogClosed",
                       {{"frameId", first.description.at("frameId")},
                        {"result", accepts},
                        {"userInput", accepts ? AsJsonText(input) : ""}});
  waiting_.pop_front();
  if (!waiting_.empty()) ShowFirst();
}

void DialogQueue::DismissAll() {
  waiting_.resize(std::min<size_t>(waiting_.size(), 1));
  if (!waiting_.empty()) AnswerFirst(false, std::nullopt);
}

void DialogQueue::ShowFirst() const {
  tab_.MainPage().Emit(Events::kPage, "Page.javascriptDialogOpening", waiting_.front().description);
}

}  // namespace bulkhead::browser::devtools

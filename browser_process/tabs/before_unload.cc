#include "browser_process/tabs/before_unload.h"

#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

void AskToUnload(Tab& tab, std::function<bool()> is_showing_dialog, std::move_only_function<void(bool)> then) {
  if (!tab.Input().HasBeenUsed()) return then(true);
  FrameHost& frame = tab.MainFrame();
  const auto finish = [pending = std::make_shared<decltype(then)>(std::move(then))](bool goes_on) {
    if (*pending) std::exchange(*pending, nullptr)(goes_on);
  };
  proto::FrameCommand command;
  command.set_ask_to_unload(true);
  // Posted, because the answer may come from inside the frame, which `then` may destroy.
  frame.Ask(std::move(command), {}, [&frame, finish](const auto& answer) {
    MessageLoop::Current().Runner().Post(frame.WhileAlive([finish, goes_on = answer != ""] { finish(goes_on); }));
  });
  MessageLoop::Current().Runner().PostDelayed(
      std::chrono::seconds(1), frame.WhileAlive([is_showing_dialog = std::move(is_showing_dialog), finish] {
        if (!is_showing_dialog()) finish(true);
      }));
}

}  // namespace bulkhead::browser

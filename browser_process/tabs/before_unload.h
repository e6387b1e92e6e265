#pragma once

#include <functional>

namespace bulkhead::browser {

class Tab;

// Gives a page that has been used its `beforeunload`, in which it may ask the user to stay. One that is stuck, and not
// showing a dialog, gets a second. `then` hears whether to go on, unless the tab closes first.
void AskToUnload(Tab& tab, std::function<bool()> is_showing_dialog, std::move_only_function<void(bool)> then);

}  // namespace bulkhead::browser

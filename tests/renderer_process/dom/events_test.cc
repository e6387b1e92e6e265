#include "tests/renderer_process/dom/dom_test.h"
#include "tests/renderer_process/dom/function_listener.h"

namespace bulkhead::dom {
namespace {

using testing::FunctionListener;

class EventsTest : public DomTest {
 protected:
  EventListener* Logger(const char* name, const std::function<void(Event&)>& then = {}) {
    return Make<FunctionListener>([this, name, then](Event& event) {
      log += name + std::to_string(event.Phase());
      if (then) then(event);
    });
  }
  std::string Ping(EventTarget& target, bool bubbles = true) {
    log.clear();
    target.FireEvent("ping"_name, {.bubbles = bubbles});
    return log;
  }

  Element& child = Add(&root, "child");
  std::string log;
};

TEST_F(EventsTest, CapturesThenBubbles) {
  child.AddEventListener("ping"_name, Logger("c"));
  child.AddEventListener("ping"_name, Logger("C"), {.capture = true});
  root.AddEventListener("ping"_name, Logger("r"));
  document->AddEventListener("ping"_name, Logger("D"), {.capture = true});
  root.AddEventListener("other"_name, Logger("x"));
  EXPECT_EQ(Ping(child), "D1C2c2r3");
  EXPECT_EQ(Ping(child, /*bubbles=*/false), "D1C2c2");
}

TEST_F(EventsTest, StopsPropagation) {
  child.AddEventListener("ping"_name, Logger("a", &Event::StopPropagation));
  child.AddEventListener("ping"_name, Logger("b", &Event::StopImmediatePropagation));
  child.AddEventListener("ping"_name, Logger("c"));
  root.AddEventListener("ping"_name, Logger("r"));
  EXPECT_EQ(Ping(child), "a2b2");
}

TEST_F(EventsTest, ListenersChangedDuringDispatch) {
  EventListener* removed = Logger("removed");
  EventListener* first = Logger("first", [&](Event&) {
    child.RemoveEventListener("ping"_name, removed);
    child.AddEventListener("ping"_name, Logger("added"));
    child.Remove();
  });
  child.AddEventListener("ping"_name, first, {.once = true});
  child.AddEventListener("ping"_name, first);
  child.AddEventListener("ping"_name, removed);
  root.AddEventListener("ping"_name, Logger("root"));
  EXPECT_EQ(Ping(child), "first2root3");
  EXPECT_EQ(Ping(child), "added2");
}

TEST_F(EventsTest, OnlyAnActiveListenerCancelsACancelableEvent) {
  child.AddEventListener("ping"_name, Logger("", &Event::PreventDefault), {.passive = true});
  EXPECT_TRUE(child.FireEvent("ping"_name, {.cancelable = true}));
  child.AddEventListener("ping"_name, Logger("", &Event::PreventDefault));
  EXPECT_FALSE(child.FireEvent("ping"_name, {.cancelable = true}));
  EXPECT_TRUE(child.FireEvent("ping"_name));
}

TEST_F(EventsTest, AHandlerKeepsItsPlaceUntilItIsCleared) {
  child.SetEventHandler("ping"_name, Logger("old"));
  child.AddEventListener("ping"_name, Logger("listener"));
  child.SetEventHandler("ping"_name, Logger("new"));
  EXPECT_EQ(Ping(child), "new2listener2");
  child.SetEventHandler("ping"_name, nullptr);
  child.SetEventHandler("ping"_name, Logger("last"));
  EXPECT_EQ(Ping(child), "listener2last2");
}

TEST_F(EventsTest, RefusesUninitializedAndNestedDispatch) {
  Event& event = *Make<Event>(Atom());
  event.MarkUninitialized();
  EXPECT_EQ(child.DispatchEvent(event).error(), DomError::kInvalidState);
  event.InitEvent("ping"_name, {}, {});
  child.AddEventListener("ping"_name, Logger("", [&](Event&) { EXPECT_FALSE(root.DispatchEvent(event)); }));
  EXPECT_EQ(child.DispatchEvent(event), true);
  EXPECT_EQ(log, "2");
  EXPECT_FALSE(event.IsTrusted());
}

TEST_F(EventsTest, FollowsALongPath) {
  Element* deepest = &child;
  for (int depth = 0; depth < 100; ++depth) deepest = &Add(deepest, "div");
  document->AddEventListener("ping"_name,
                             Logger("", [](Event& event) { EXPECT_EQ(event.ComposedPath().size(), 103u); }));
  EXPECT_EQ(Ping(*deepest), "3");
}

}  // namespace
}  // namespace bulkhead::dom

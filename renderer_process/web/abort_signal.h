#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// Something that a signal stops, such as a fetch.
class AbortAlgorithm : public GcObject {
 public:
  virtual void OnAbort(ScriptValue& reason) = 0;
};

// https://dom.spec.whatwg.org/#interface-AbortSignal
class AbortSignal : public dom::EventTarget {
 public:
  // In these, a null `reason` stands for an AbortError.
  static AbortSignal& AlreadyAborted(ScriptRealm& realm, std::optional<ScriptValue*> reason);
  static DomResult<AbortSignal*> Timeout(ScriptRealm& realm, double milliseconds);
  static AbortSignal& Any(const std::vector<AbortSignal*>& signals);

  std::string_view InterfaceName() const override { return "AbortSignal"; }
  void Trace(Visitor* visitor) const override;

  bool Aborted() const { return reason_ != nullptr; }
  std::optional<ScriptValue*> Reason() const { return reason_ ? std::optional(reason_.Get()) : std::nullopt; }
  void ThrowIfAborted(ScriptRealm& realm) const;

  void AddAlgorithm(AbortAlgorithm& algorithm) { algorithms_.emplace_back(&algorithm); }
  void RemoveAlgorithm(AbortAlgorithm& algorithm) { std::erase(algorithms_, &algorithm); }
  // Removes the listener when the signal aborts.
  void RemoveListenerOnAbort(dom::EventTarget& target, Atom type, dom::EventListener& listener);
  void SignalAbort(ScriptRealm& realm, std::optional<ScriptValue*> reason);

 protected:
  void AbortWithAnyOf(const std::vector<AbortSignal*>& signals);

 private:
  void AddDependent(AbortSignal& dependent);
  void RunAbortSteps();

  Member<ScriptValue> reason_;
  std::vector<Member<AbortAlgorithm>> algorithms_;
  std::vector<WeakMember<AbortSignal>> sources_;  // Empty unless it came from Any().
  std::vector<Member<AbortSignal>> dependents_;
};

// https://dom.spec.whatwg.org/#interface-abortcontroller
class AbortController : public ScriptObject {
 public:
  AbortController() : AbortController(*Make<AbortSignal>()) {}

  std::string_view InterfaceName() const override { return "AbortController"; }
  void Trace(Visitor* visitor) const override;

  AbortSignal& Signal() const { return *signal_; }
  void Abort(ScriptRealm& realm, std::optional<ScriptValue*> reason) { signal_->SignalAbort(realm, reason); }

 protected:
  explicit AbortController(AbortSignal& signal) : signal_(&signal) {}

 private:
  Member<AbortSignal> signal_;
};

}  // namespace bulkhead::web

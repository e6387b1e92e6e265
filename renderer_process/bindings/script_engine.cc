#include "renderer_process/bindings/script_engine.h"

#include <v8-array-buffer.h>
#include <v8-cppgc.h>
#include <v8-isolate.h>

#include <atomic>
#include <utility>

#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/database_values.h"
#include "renderer_process/bindings/error_reporting.h"
#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/microtasks.h"
#include "renderer_process/bindings/rejected_promises.h"
#include "renderer_process/bindings/v8_platform.h"
#include "renderer_process/bindings/wrappers.h"

namespace bulkhead::bindings {
namespace {

std::unique_ptr<v8::CppHeap> CreateDomHeap() {
  v8::CppHeapCreateParams params({});
  // Marking in one go lets collected objects keep Members in plain containers, and destructors touch strings and names
  // that belong to this thread.
  params.marking_support = cppgc::Heap::MarkingType::kAtomic;
  params.sweeping_support = cppgc::Heap::SweepingType::kIncremental;
  return v8::CppHeap::Create(&V8Platform::Get(), params);
}

}  // namespace

ScriptEngine::ScriptEngine()
    : isolate_(v8::Isolate::Allocate()), event_loop_(scheduler::EventLoop::Current().Handle()) {
  V8Platform::Get().RegisterIsolate(isolate_, MessageLoop::Current().Runner());
  v8::Isolate::CreateParams params;
  params.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  params.allow_atomics_wait = false;
  params.cpp_heap = CreateDomHeap().release();
  v8::Isolate::Initialize(isolate_, params);
  isolate_->Enter();
  current_heap = &isolate_->GetCppHeap()->GetAllocationHandle();

  data_ = std::make_unique<IsolateData>(isolate_);
  isolate_->AddMessageListener(OnUncaughtException);
  isolate_->SetPromiseRejectCallback(RejectedPromises::Track);
  GuardCodeGeneration(isolate_);
  InstallDatabaseValues();
  DropUnusedWrappersEarly(isolate_);
}

ScriptEngine::~ScriptEngine() {
  scheduler::EventLoop::Current().Close();
  data_.reset();
  isolate_->Exit();
  V8Platform::Get().CancelTasks(isolate_);
  isolate_->Deinitialize();
  V8Platform::Get().UnregisterIsolate(isolate_);
  v8::Isolate::Free(isolate_);
  current_heap = nullptr;
}

void ScriptEngine::RequestInterrupt(Task task) {
  // V8 orders the two threads with a lock of its own, which a sanitizer cannot see. This it can.
  static std::atomic<int> requests;
  auto* request = new Task(std::move(task));
  ++requests;
  isolate_->RequestInterrupt(
      [](v8::Isolate*, void* data) {
        --requests;
        (*std::unique_ptr<Task>(static_cast<Task*>(data)))();
      },
      request);
}

void ScriptEngine::TerminateScript() {
  data_->GetMicrotasks().SetTerminating(true);
  isolate_->TerminateExecution();
  // If no script was running, the request would wait for the next. This task goes ahead of the others.
  event_loop_.Post(scheduler::TaskSource::kUserInteraction, [this] {
    isolate_->CancelTerminateExecution();
    data_->GetMicrotasks().SetTerminating(false);
  });
}

void ScriptEngine::StopForGood() {
  data_->GetMicrotasks().Stop();
  isolate_->TerminateExecution();
}

void ScriptEngine::AllowBlocking() { isolate_->SetAllowAtomicsWait(true); }

void ScriptEngine::CollectGarbage() { isolate_->LowMemoryNotification(); }

}  // namespace bulkhead::bindings

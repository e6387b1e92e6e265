// Each step in one plain sentence.
#pragma once

#include <string>
#include <string_view>

#include "base/trace_buffer.h"
#include "browser_process/explain/report.h"

namespace bulkhead::browser::explain {

// A job may get its name only when it runs, so this comes last.
void WriteSentences(Report& report);

// Empty for an event that is not worth a step.
std::string SentenceOfNote(const trace::Event& event, const Report& report);
std::string SentenceOfMessage(const Message& message, const Report& report);

// `role` is like "setTimeout callback".
std::string LabelOfFunction(const StackFrame& function, const std::string& role);
std::string LabelOfPromiseJob(const Job& job, bool is_internal);

// In quotation marks, on one line, and cut short if it is long.
std::string Quote(std::string_view text);

}  // namespace bulkhead::browser::explain

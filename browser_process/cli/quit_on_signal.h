#pragma once

namespace bulkhead::browser {

// Quits this thread's loop on SIGINT, SIGTERM or SIGHUP, and stores which it was. Call it before any thread starts, so
// that they all leave these signals to this one.
void QuitOnSignal(int& received);

}  // namespace bulkhead::browser

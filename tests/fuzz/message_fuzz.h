#pragma once

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ipc/endpoint.h"
#include "tests/fuzz/fuzz.h"

// Fuzzing a handler of IPC messages. An input has a message on each line, in protobuf's text format, and is mutated
// field by field, since few changes to its bytes would leave a message at all.
namespace bulkhead::testing {

// In an input, these and the few numbers after them stand for ids that differ from run to run.
inline constexpr uint32_t kFirstFrame = 1000;
inline constexpr uint32_t kFirstDocument = 2000;

struct Ids {
  uint32_t first_frame = kFirstFrame;
  uint32_t first_document = kFirstDocument;
};

// `type` is a message's full name. A line that does not parse is left out.
std::vector<std::string> SerializeLines(std::string_view type, std::string_view input, Ids ids);
// Each line is taken for the first of `types` that it parses as.
std::string MutateMessages(const std::vector<std::string_view>& types, std::string_view input,
                           const std::vector<std::string>& seeds, Random& random);

template <typename Message>
std::vector<Message> ParseMessages(std::string_view input, Ids ids = {}) {
  std::vector<Message> messages;
  for (const std::string& bytes : SerializeLines(Message::default_instance().GetTypeName(), input, ids)) {
    if (!messages.emplace_back().ParseFromString(bytes)) messages.pop_back();
  }
  return messages;
}

template <typename... Message>
void FuzzMessages(const std::vector<std::string>& seeds, const std::function<void(std::string_view)>& run) {
  for (const std::string& seed : seeds)
    ASSERT_GE((ParseMessages<Message>(seed).size() + ...), std::ranges::count(seed, '\n') + 1U) << seed;
  const auto mutate = [&seeds](const std::string& input, Random& random) {
    return MutateMessages({Message::default_instance().GetTypeName()...}, input, seeds, random);
  };
  Fuzz({.seeds = seeds, .run = run, .mutate = mutate, .quick_runs = 60});
}

// Sends the messages, and returns when the other end has dealt with them all and closed.
template <typename Incoming, typename Outgoing>
void SendAndAwaitClose(UniqueFd socket, const std::vector<Outgoing>& messages) {
  const int raw = socket.Get();
  bool is_closed = false;
  const ipc::Endpoint<Incoming, Outgoing> endpoint(
      std::move(socket), [](const auto&) {},
      [&is_closed](ipc::CloseReason) {
        is_closed = true;
        MessageLoop::Current().Quit();
      });
  for (const Outgoing& message : messages) endpoint.Request(message, {}, [](const auto&) {});
  shutdown(raw, SHUT_WR);
  while (!is_closed) MessageLoop::Current().Run();
}

}  // namespace bulkhead::testing

#include "network_service/inspection/held_transfer.h"

#include <utility>

#include "network_service/http/content_decoder.h"

namespace bulkhead::network {
namespace {

constexpr size_t kMaxHeldBodySize = size_t{256} << 20;

std::optional<std::string> DecodeWholeBody(const HttpHeaders& headers, std::string_view input) {
  const std::unique_ptr<ContentDecoder> decoder = ContentDecoder::For(headers);
  std::string body;
  while (body.size() <= kMaxHeldBodySize) {
    const std::optional<std::string_view> piece = decoder->Next(input);
    if (!piece) break;
    if (piece->empty()) return body;
    body += *piece;
  }
  return std::nullopt;
}

}  // namespace

void HeldTransfer::ReadBody(BodyCallback callback) {
  readers_.push_back(std::move(callback));
  StepAfter();
}

void HeldTransfer::Release(std::optional<HttpResponseHead> head) {
  AnswerReaders(std::nullopt);
  if (head) {
    // The body is still the server's.
    if (const auto coding = head_->headers.Get("Content-Encoding")) head->headers.Set("Content-Encoding", *coding);
    head_ = std::move(head);
  }
  is_released_ = true;
  StepAfter();
}

void HeldTransfer::DidChange() {
  if (head_ && on_head_) std::exchange(on_head_, nullptr)(*head_);
  if (readers_.empty() || (!result_ && Body().size() <= kMaxHeldBodySize)) return;
  AnswerReaders(result_ == "" ? DecodeWholeBody(head_->headers, Body()) : std::nullopt);
}

void HeldTransfer::AnswerReaders(std::optional<std::string_view> body) {
  for (BodyCallback& reader : std::exchange(readers_, {})) reader(body);
}

}  // namespace bulkhead::network

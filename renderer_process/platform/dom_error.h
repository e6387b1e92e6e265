#pragma once

#include <cstdint>
#include <expected>
#include <string_view>

#include "renderer_process/platform/dom_string.h"

namespace bulkhead {

// An exception on its way to script, as a return value.
struct DomError {
  // Those up to kDataClone have their legacy code as their value.
  // https://webidl.spec.whatwg.org/#idl-DOMException-error-names
  enum Kind : uint8_t {
    kIndexSize = 1,
    kHierarchyRequest = 3,
    kWrongDocument = 4,
    kInvalidCharacter = 5,
    kNoModificationAllowed = 7,
    kNotFound = 8,
    kNotSupported = 9,
    kInUseAttribute = 10,
    kInvalidState = 11,
    kSyntax = 12,
    kInvalidModification = 13,
    kNamespace = 14,
    kInvalidAccess = 15,
    kSecurity = 18,
    kNetwork = 19,
    kAbort = 20,
    kQuotaExceeded = 22,
    kTimeout = 23,
    kInvalidNodeType = 24,
    kDataClone = 25,
    kEncoding,
    kNotAllowed,
    kConstraint,
    kData,
    kReadOnly,
    kTransactionInactive,
    kUnknown,
    kVersion,
    // These two are JavaScript's own errors, and no DOMException.
    kTypeError,
    kRangeError,
  };

  // A message may quote the page's text, and is cut off so that it still fits a string.
  static constexpr size_t kMaxMessageSize = size_t{64} << 10;
  DomError(Kind error_kind, std::string_view utf8_message = {})
      : kind(error_kind), message(DomString::FromUtf8(utf8_message.substr(0, kMaxMessageSize))) {}

  bool operator==(Kind other) const { return kind == other; }
  // "SyntaxError"
  std::string_view Name() const;

  Kind kind;
  DomString message;
};

template <typename T = void>
using DomResult = std::expected<T, DomError>;

inline std::unexpected<DomError> Fail(DomError::Kind kind, std::string_view message) {
  return std::unexpected(DomError(kind, message));
}

}  // namespace bulkhead

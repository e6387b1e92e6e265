#include "renderer_process/platform/dom_error.h"

#include "base/check.h"

namespace bulkhead {

std::string_view DomError::Name() const {
  switch (kind) {
    case kIndexSize: return "IndexSizeError";
    case kHierarchyRequest: return "HierarchyRequestError";
    case kWrongDocument: return "WrongDocumentError";
    case kInvalidCharacter: return "InvalidCharacterError";
    case kNoModificationAllowed: return "NoModificationAllowedError";
    case kNotFound: return "NotFoundError";
    case kNotSupported: return "NotSupportedError";
    case kInUseAttribute: return "InUseAttributeError";
    case kInvalidState: return "InvalidStateError";
    case kSyntax: return "SyntaxError";
    case kInvalidModification: return "InvalidModificationError";
    case kNamespace: return "NamespaceError";
    case kInvalidAccess: return "InvalidAccessError";
    case kSecurity: return "SecurityError";
    case kNetwork: return "NetworkError";
    case kAbort: return "AbortError";
    case kQuotaExceeded: return "QuotaExceededError";
    case kTimeout: return "TimeoutError";
    case kInvalidNodeType: return "InvalidNodeTypeError";
    case kDataClone: return "DataCloneError";
    case kEncoding: return "EncodingError";
    case kNotAllowed: return "NotAllowedError";
    case kConstraint: return "ConstraintError";
    case kData: return "DataError";
    case kReadOnly: return "ReadOnlyError";
    case kTransactionInactive: return "TransactionInactiveError";
    case kUnknown: return "UnknownError";
    case kVersion: return "VersionError";
    case kTypeError: return "TypeError";
    case kRangeError: return "RangeError";
  }
  NOTREACHED();
}

}  // namespace bulkhead

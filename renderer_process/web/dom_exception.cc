#include "renderer_process/web/dom_exception.h"

namespace bulkhead::web {

uint16_t DomException::Code() const {
  using enum DomError::Kind;
  for (const DomError::Kind kind : {kIndexSize,
                                    kHierarchyRequest,
                                    kWrongDocument,
                                    kInvalidCharacter,
                                    kNoModificationAllowed,
                                    kNotFound,
                                    kNotSupported,
                                    kInUseAttribute,
                                    kInvalidState,
                                    kSyntax,
                                    kInvalidModification,
                                    kNamespace,
                                    kInvalidAccess,
                                    kSecurity,
                                    kNetwork,
                                    kAbort,
                                    kQuotaExceeded,
                                    kTimeout,
                                    kInvalidNodeType,
                                    kDataClone}) {
    if (name_ == DomStringView::Latin1(DomError(kind).Name())) return kind;
  }
  return 0;
}

}  // namespace bulkhead::web

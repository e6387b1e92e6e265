#pragma once

#include "renderer_process/css/computed_style.h"
#include "renderer_process/css/properties/style_source.h"

namespace bulkhead::css {

// The prelude of an @container rule. https://drafts.csswg.org/css-conditional-5/#container-rule
// A style lists the containers around it, with their sizes. So the cascade can answer these from the parent's style,
// and a container that changes size restyles what is in it, as any change to an inherited value does.
struct ContainerQuery : RefCounted<ContainerQuery> {
  ContainerQuery(std::string text, RefPtr<const ContainerQuery> around)
      : tokens(std::move(text)), outer(std::move(around)) {}

  // Whether it and all those around it hold, for a child of an element with this style.
  bool HoldsInside(const ComputedStyle& parent) const;

  TokenList tokens;
  RefPtr<const ContainerQuery> outer;
};

using ContainerQueryPtr = RefPtr<const ContainerQuery>;

}  // namespace bulkhead::css

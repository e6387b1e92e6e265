#pragma once

#include "renderer_process/dom/custom_elements/definition.h"

namespace bulkhead::dom {

// `element` must be custom. Nothing happens unless its class has the callback, and observes the attribute.
// https://html.spec.whatwg.org/#enqueue-a-custom-element-callback-reaction
void EnqueueCallback(Element& element, CustomElementReaction reaction);
void EnqueueAttributeChanged(Element& element, const Attribute& attribute, const DomString* old_value,
                             const DomString* value);

// connectedMoveCallback(), or else the two that stand in for it.
void EnqueueMoved(Element& element);

// https://html.spec.whatwg.org/#concept-try-upgrade
void TryToUpgrade(Element& element);

// https://html.spec.whatwg.org/#concept-upgrade-an-element
void Upgrade(Element& element, CustomElementDefinition& definition);

}  // namespace bulkhead::dom

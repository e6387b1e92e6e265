#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <utility>

#include "base/message_loop.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::dom {

class DomTest : public ::testing::Test {
 protected:
  // An element whose tag is `name`, appended to `parent` if there is one.
  Element& Add(Node* parent, std::string_view name) {
    Element& element = document->NewElement(Atom::FromUtf8(name));
    EXPECT_TRUE(!parent || parent->AppendChild(element));
    return element;
  }

  // "a(b c('text'))"
  static std::string Outline(const Node& node) {
    if (node.IsCharacterData()) return "'" + node.NodeValue()->ToUtf8() + "'";
    std::string children;
    for (const Node& child : ChildrenOf(node)) children += (children.empty() ? "" : " ") + Outline(child);
    const std::string name = node.IsElement() ? As<Element>(&node)->LocalName().ToUtf8() : "";
    return children.empty() ? name : name + "(" + children + ")";
  }

  MessageLoop message_loop;
  scheduler::EventLoop event_loop;
  Persistent<Document> document = Make<Document>();
  Element& root = Add(document.Get(), "root");
};

}  // namespace bulkhead::dom

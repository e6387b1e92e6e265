// Each file in this folder has one table of interfaces.
#pragma once

#include <span>

#include "renderer_process/bindings/interface.h"
#include "renderer_process/bindings/interfaces/partial_interfaces.h"

namespace bulkhead::bindings {

using InterfaceTable = std::span<const Interface>;

InterfaceTable AnimationInterfaces();
InterfaceTable AudioInterfaces();
InterfaceTable CanvasInterfaces();
InterfaceTable CollectionInterfaces();
InterfaceTable ComponentInterfaces();
InterfaceTable ConsoleInterfaces();
InterfaceTable CssomInterfaces();
InterfaceTable DatabaseInterfaces();
InterfaceTable DeviceInterfaces();
InterfaceTable DocumentInterfaces();
InterfaceTable ElementInterfaces();
InterfaceTable EncodingInterfaces();
InterfaceTable EventInterfaces();
InterfaceTable EventTargetInterfaces();
InterfaceTable FetchInterfaces();
InterfaceTable FileInterfaces();
InterfaceTable FontInterfaces();
InterfaceTable FrameInterfaces();
InterfaceTable GeometryInterfaces();
InterfaceTable HtmlElementInterfaces();
InterfaceTable HtmlEmbeddedInterfaces();
InterfaceTable HtmlFormInterfaces();
InterfaceTable HtmlTableInterfaces();
InterfaceTable ImageBitmapInterfaces();
InterfaceTable InteractiveInterfaces();
InterfaceTable InternalsInterfaces();
InterfaceTable IteratorInterfaces();
InterfaceTable MessagingInterfaces();
InterfaceTable NodeInterfaces();
InterfaceTable ObserverInterfaces();
InterfaceTable PerformanceInterfaces();
InterfaceTable RangeInterfaces();
InterfaceTable SchedulingInterfaces();
InterfaceTable SecurityInterfaces();
InterfaceTable StorageInterfaces();
InterfaceTable StreamInterfaces();
InterfaceTable StyleSheetInterfaces();
InterfaceTable SvgInterfaces();
InterfaceTable TimingInterfaces();
InterfaceTable TransferInterfaces();
InterfaceTable UrlInterfaces();
InterfaceTable WindowInterfaces();
InterfaceTable WorkerInterfaces();
InterfaceTable XhrInterfaces();
InterfaceTable XmlInterfaces();

inline constexpr InterfaceTable (*kInterfaceTables[])() = {
    AnimationInterfaces,    AudioInterfaces,      CanvasInterfaces,     CollectionInterfaces,  ComponentInterfaces,
    ConsoleInterfaces,      CssomInterfaces,      DatabaseInterfaces,   DeviceInterfaces,      DocumentInterfaces,
    ElementInterfaces,      EncodingInterfaces,   EventInterfaces,      EventTargetInterfaces, FetchInterfaces,
    FileInterfaces,         FontInterfaces,       FrameInterfaces,      GeometryInterfaces,    HtmlElementInterfaces,
    HtmlEmbeddedInterfaces, HtmlFormInterfaces,   HtmlTableInterfaces,  ImageBitmapInterfaces, InteractiveInterfaces,
    InternalsInterfaces,    IteratorInterfaces,   MessagingInterfaces,  NodeInterfaces,        ObserverInterfaces,
    PerformanceInterfaces,  RangeInterfaces,      SchedulingInterfaces, SecurityInterfaces,    StorageInterfaces,
    StreamInterfaces,       StyleSheetInterfaces, SvgInterfaces,        TimingInterfaces,      TransferInterfaces,
    UrlInterfaces,          WindowInterfaces,     WorkerInterfaces,     XhrInterfaces,         XmlInterfaces,
};

}  // namespace bulkhead::bindings

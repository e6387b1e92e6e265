// The event handlers, each both a content attribute and an IDL attribute. An event's type is the name without "on".
// https://html.spec.whatwg.org/#event-handlers-on-elements,-document-objects,-and-window-objects
#pragma once

namespace bulkhead::html {

// On every element, document and window.
inline constexpr const char* kGlobalEventHandlers[] = {
    "onabort",
    "onanimationcancel",
    "onanimationend",
    "onanimationiteration",
    "onanimationstart",
    "onauxclick",
    "onbeforeinput",
    "onbeforetoggle",
    "onblur",
    "oncancel",
    "oncanplay",
    "oncanplaythrough",
    "onchange",
    "onclick",
    "onclose",
    "oncontextmenu",
    "oncopy",
    "oncut",
    "ondblclick",
    "ondrag",
    "ondragend",
    "ondragenter",
    "ondragleave",
    "ondragover",
    "ondragstart",
    "ondrop",
    "ondurationchange",
    "onemptied",
    "onended",
    "onerror",
    "onfocus",
    "onformdata",
    "ongotpointercapture",
    "oninput",
    "oninvalid",
    "onkeydown",
    "onkeypress",
    "onkeyup",
    "onload",
    "onloadeddata",
    "onloadedmetadata",
    "onloadstart",
    "onlostpointercapture",
    "onmousedown",
    "onmouseenter",
    "onmouseleave",
    "onmousemove",
    "onmouseout",
    "onmouseover",
    "onmouseup",
    "onpaste",
    "onpause",
    "onplay",
    "onplaying",
    "onpointercancel",
    "onpointerdown",
    "onpointerenter",
    "onpointerleave",
    "onpointermove",
    "onpointerout",
    "onpointerover",
    "onpointerup",
    "onprogress",
    "onratechange",
    "onreset",
    "onresize",
    "onscroll",
    "onscrollend",
    "onsecuritypolicyviolation",
    "onseeked",
    "onseeking",
    "onselect",
    "onselectionchange",
    "onselectstart",
    "onslotchange",
    "onstalled",
    "onsubmit",
    "onsuspend",
    "ontimeupdate",
    "ontoggle",
    "ontransitioncancel",
    "ontransitionend",
    "ontransitionrun",
    "ontransitionstart",
    "onvolumechange",
    "onwaiting",
    "onwheel",
};

// Script sees these only where there is a touch screen, since pages look for them to find that out.
inline constexpr const char* kTouchEventHandlers[] = {"ontouchcancel", "ontouchend", "ontouchmove", "ontouchstart"};

// Those of the first list that <body> and <frameset> pass on to the window.
inline constexpr const char* kWindowReflectingBodyEventHandlers[] = {
    "onblur", "onerror", "onfocus", "onload", "onresize", "onscroll",
};

// The window's own, which <body> and <frameset> pass on too.
inline constexpr const char* kWindowEventHandlers[] = {
    "onafterprint",       "onbeforeprint", "onbeforeunload",       "onhashchange",
    "onlanguagechange",   "onmessage",     "onmessageerror",       "onoffline",
    "ononline",           "onpagehide",    "onpageshow",           "onpopstate",
    "onrejectionhandled", "onstorage",     "onunhandledrejection", "onunload",
};

}  // namespace bulkhead::html

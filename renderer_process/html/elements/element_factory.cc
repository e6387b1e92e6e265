#include "renderer_process/html/elements/element_factory.h"

#include "base/ascii.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/html/custom/html_custom_element.h"
#include "renderer_process/html/elements/document_elements.h"
#include "renderer_process/html/elements/html_anchor_element.h"
#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/html/elements/html_details_element.h"
#include "renderer_process/html/elements/html_iframe_element.h"
#include "renderer_process/html/elements/html_image_element.h"
#include "renderer_process/html/elements/html_link_element.h"
#include "renderer_process/html/elements/html_plugin_element.h"
#include "renderer_process/html/elements/html_script_element.h"
#include "renderer_process/html/elements/html_source_element.h"
#include "renderer_process/html/elements/html_style_element.h"
#include "renderer_process/html/elements/html_table_element.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/html/forms/html_button_element.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_label_element.h"
#include "renderer_process/html/forms/html_output_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/html/interactive/html_dialog_element.h"

namespace bulkhead::html {
namespace {

dom::Element* MakeHtmlElement(dom::Document& document, const Atom& name) {
  switch (name.Known()) {
    case "a"_name:
    case "area"_name: return Make<HtmlAnchorElement>(document, name);
    case "base"_name: return Make<HtmlBaseElement>(document);
    case "body"_name:
    case "frameset"_name: return Make<HtmlBodyElement>(document, name);
    case "button"_name: return Make<HtmlButtonElement>(document);
    case "canvas"_name: return Make<HtmlCanvasElement>(document);
    case "col"_name:
    case "colgroup"_name: return Make<HtmlTableColElement>(document, name);
    case "details"_name: return Make<HtmlDetailsElement>(document);
    case "dialog"_name: return Make<HtmlDialogElement>(document);
    case "embed"_name:
    case "object"_name: return Make<HtmlPluginElement>(document, name);
    case "fieldset"_name: return Make<FormControl>(document, name);
    case "form"_name: return Make<HtmlFormElement>(document);
    case "frame"_name:
    case "iframe"_name: return Make<HtmlIframeElement>(document, name);
    case "img"_name: return Make<HtmlImageElement>(document);
    case "input"_name: return Make<HtmlInputElement>(document);
    case "label"_name: return Make<HtmlLabelElement>(document);
    case "link"_name: return Make<HtmlLinkElement>(document);
    case "meta"_name: return Make<HtmlMetaElement>(document);
    case "optgroup"_name: return Make<HtmlOptGroupElement>(document);
    case "option"_name: return Make<HtmlOptionElement>(document);
    case "output"_name: return Make<HtmlOutputElement>(document);
    case "script"_name: return Make<HtmlScriptElement>(document, dom::Namespace::kHtml);
    case "select"_name: return Make<HtmlSelectElement>(document);
    case "source"_name: return Make<HtmlSourceElement>(document);
    case "style"_name: return Make<HtmlStyleElement>(document, dom::Namespace::kHtml);
    case "summary"_name: return Make<HtmlSummaryElement>(document);
    case "table"_name: return Make<HtmlTableElement>(document);
    case "tbody"_name:
    case "tfoot"_name:
    case "thead"_name: return Make<HtmlTableSectionElement>(document, name);
    case "td"_name:
    case "th"_name: return Make<HtmlTableCellElement>(document, name);
    case "template"_name: return Make<HtmlTemplateElement>(document);
    case "textarea"_name: return Make<HtmlTextAreaElement>(document);
    case "title"_name: return Make<HtmlTitleElement>(document);
    case "tr"_name: return Make<HtmlTableRowElement>(document);
    default:
      return dom::IsValidCustomElementName(name) ? Make<HtmlCustomElement>(document, name)
                                                 : Make<HtmlElement>(document, name);
  }
}

}  // namespace

dom::Element& MakeElement(dom::Document& document, const Atom& local_name, dom::Namespace name_space) {
  switch (name_space) {
    case dom::Namespace::kHtml: return *MakeHtmlElement(document, local_name);
    case dom::Namespace::kSvg:
      if (local_name == "script"_name) return *Make<SvgScriptElement>(document, name_space);
      if (local_name == "style"_name) return *Make<SvgStyleElement>(document, name_space);
      return *Make<SvgElement>(document, local_name);
    case dom::Namespace::kMathMl: return *Make<MarkupElement>(document, local_name, name_space);
    default: return *Make<dom::Element>(document, local_name, name_space);
  }
}

std::string_view HtmlInterfaceName(const Atom& local_name) {
  switch (local_name.Known()) {
    case "a"_name: return "HTMLAnchorElement";
    case "area"_name: return "HTMLAreaElement";
    case "audio"_name: return "HTMLAudioElement";
    case "base"_name: return "HTMLBaseElement";
    case "blockquote"_name:
    case "q"_name: return "HTMLQuoteElement";
    case "body"_name: return "HTMLBodyElement";
    case "br"_name: return "HTMLBRElement";
    case "button"_name: return "HTMLButtonElement";
    case "canvas"_name: return "HTMLCanvasElement";
    case "caption"_name: return "HTMLTableCaptionElement";
    case "col"_name:
    case "colgroup"_name: return "HTMLTableColElement";
    case "data"_name: return "HTMLDataElement";
    case "datalist"_name: return "HTMLDataListElement";
    case "del"_name:
    case "ins"_name: return "HTMLModElement";
    case "details"_name: return "HTMLDetailsElement";
    case "dialog"_name: return "HTMLDialogElement";
    case "dir"_name: return "HTMLDirectoryElement";
    case "div"_name: return "HTMLDivElement";
    case "dl"_name: return "HTMLDListElement";
    case "embed"_name: return "HTMLEmbedElement";
    case "fieldset"_name: return "HTMLFieldSetElement";
    case "font"_name: return "HTMLFontElement";
    case "form"_name: return "HTMLFormElement";
    case "frame"_name: return "HTMLFrameElement";
    case "frameset"_name: return "HTMLFrameSetElement";
    case "h1"_name:
    case "h2"_name:
    case "h3"_name:
    case "h4"_name:
    case "h5"_name:
    case "h6"_name: return "HTMLHeadingElement";
    case "head"_name: return "HTMLHeadElement";
    case "hr"_name: return "HTMLHRElement";
    case "html"_name: return "HTMLHtmlElement";
    case "iframe"_name: return "HTMLIFrameElement";
    case "img"_name: return "HTMLImageElement";
    case "input"_name: return "HTMLInputElement";
    case "label"_name: return "HTMLLabelElement";
    case "legend"_name: return "HTMLLegendElement";
    case "li"_name: return "HTMLLIElement";
    case "link"_name: return "HTMLLinkElement";
    case "listing"_name:
    case "pre"_name:
    case "xmp"_name: return "HTMLPreElement";
    case "map"_name: return "HTMLMapElement";
    case "marquee"_name: return "HTMLMarqueeElement";
    case "menu"_name: return "HTMLMenuElement";
    case "meta"_name: return "HTMLMetaElement";
    case "meter"_name: return "HTMLMeterElement";
    case "object"_name: return "HTMLObjectElement";
    case "ol"_name: return "HTMLOListElement";
    case "optgroup"_name: return "HTMLOptGroupElement";
    case "option"_name: return "HTMLOptionElement";
    case "output"_name: return "HTMLOutputElement";
    case "p"_name: return "HTMLParagraphElement";
    case "param"_name: return "HTMLParamElement";
    case "picture"_name: return "HTMLPictureElement";
    case "progress"_name: return "HTMLProgressElement";
    case "script"_name: return "HTMLScriptElement";
    case "select"_name: return "HTMLSelectElement";
    case "slot"_name: return "HTMLSlotElement";
    case "source"_name: return "HTMLSourceElement";
    case "span"_name: return "HTMLSpanElement";
    case "style"_name: return "HTMLStyleElement";
    case "table"_name: return "HTMLTableElement";
    case "tbody"_name:
    case "tfoot"_name:
    case "thead"_name: return "HTMLTableSectionElement";
    case "td"_name:
    case "th"_name: return "HTMLTableCellElement";
    case "template"_name: return "HTMLTemplateElement";
    case "textarea"_name: return "HTMLTextAreaElement";
    case "time"_name: return "HTMLTimeElement";
    case "title"_name: return "HTMLTitleElement";
    case "tr"_name: return "HTMLTableRowElement";
    case "track"_name: return "HTMLTrackElement";
    case "ul"_name: return "HTMLUListElement";
    case "video"_name: return "HTMLVideoElement";
    case "abbr"_name:
    case "acronym"_name:
    case "address"_name:
    case "article"_name:
    case "aside"_name:
    case "b"_name:
    case "basefont"_name:
    case "bdi"_name:
    case "bdo"_name:
    case "big"_name:
    case "center"_name:
    case "cite"_name:
    case "code"_name:
    case "dd"_name:
    case "dfn"_name:
    case "dt"_name:
    case "em"_name:
    case "figcaption"_name:
    case "figure"_name:
    case "footer"_name:
    case "header"_name:
    case "hgroup"_name:
    case "i"_name:
    case "kbd"_name:
    case "main"_name:
    case "mark"_name:
    case "nav"_name:
    case "nobr"_name:
    case "noembed"_name:
    case "noframes"_name:
    case "noscript"_name:
    case "plaintext"_name:
    case "rb"_name:
    case "rp"_name:
    case "rt"_name:
    case "rtc"_name:
    case "ruby"_name:
    case "s"_name:
    case "samp"_name:
    case "search"_name:
    case "section"_name:
    case "small"_name:
    case "strike"_name:
    case "strong"_name:
    case "sub"_name:
    case "summary"_name:
    case "sup"_name:
    case "tt"_name:
    case "u"_name:
    case "var"_name:
    case "wbr"_name: return "HTMLElement";
    default: return dom::IsValidCustomElementName(local_name) ? "HTMLElement" : "HTMLUnknownElement";
  }
}

}  // namespace bulkhead::html

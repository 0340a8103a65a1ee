import { type Copy, pixels, type Sources } from "./copy.js";
import { restorePlaceholder } from "./placeholder-text.js";

const CONTROLS = "input, textarea, select, button, progress, meter";
/** Once a style sheet sets one of these, even to its default, the browser stops drawing a control in its own way. */
const FRAME = ["border-top", "border-right", "border-bottom", "border-left", "border-radius", "background"];

function controlsIn(sources: Sources): [Copy, Element][] {
  return [...sources].filter(([copy, source]) => source.matches(CONTROLS) && copy.matches(CONTROLS));
}

/** Call it last, since snapdom sets backgrounds as it embeds pictures. */
export function restoreNativeLook(sources: Sources): void {
  // In some browsers snapdom draws a control itself.
  const controls = controlsIn(sources).filter(([copy]) => copy.style.appearance !== "none");
  const unstyled = withNativeFrames(controls.map(([, source]) => source));
  for (const [copy, source] of controls) {
    if (unstyled.has(source)) for (const name of ["border", ...FRAME]) copy.style.setProperty(name, "revert");
  }
}

/** Gives copies of fields what the browser keeps outside the DOM, such as their scroll position. */
export function restoreFields(sources: Sources): void {
  for (const [copy, source] of controlsIn(sources)) {
    if (copy.hasAttribute("data-sd-ph")) restorePlaceholder(copy, source);
    if (source.localName === "textarea") restoreTextArea(copy, source as HTMLTextAreaElement, sources);
    if (source.localName !== "input") continue;
    // An empty value would replace the browser's own word on the button.
    if (source.matches("[type=submit]:not([value]), [type=reset]:not([value])")) copy.removeAttribute("value");
    if (source.scrollLeft) {
      copy.style.textIndent = `calc(${getComputedStyle(source).textIndent} - ${Math.abs(source.scrollLeft)}px)`;
    }
  }
}

/** Those that look the same as a new control of their kind in a shadow root, where the page's styles do not reach. */
function withNativeFrames(controls: Element[]): Set<Element> {
  const native = controls.filter((control) => getComputedStyle(control).appearance !== "none");
  if (native.length === 0) return new Set();
  const frameStyleOf = (control: Element): string => {
    const style = getComputedStyle(control);
    return FRAME.map((name) => style.getPropertyValue(name)).join();
  };
  const frames = native.map(frameStyleOf);
  const host = document.createElement("div");
  host.style.display = "none";
  const probes = native.map((control) => {
    const probe = document.createElement(control.localName);
    for (const name of ["type", "size", "multiple"]) {
      if (control.hasAttribute(name)) probe.setAttribute(name, control.getAttribute(name) as string);
    }
    probe.toggleAttribute("disabled", control.matches(":disabled"));
    probe.style.colorScheme = getComputedStyle(control).colorScheme;
    if (control.matches("progress, meter")) probe.style.color = getComputedStyle(control).color;
    return probe;
  });
  host.attachShadow({ mode: "closed" }).append(...probes);
  document.documentElement.append(host);
  const unstyled = native.filter((_, at) => frameStyleOf(probes[at] as Element) === frames[at]);
  host.remove();
  return new Set(unstyled);
}

/** A text area cannot be scrolled in a picture, so a scrolled one becomes a box with its text moved up. */
function restoreTextArea(copy: Copy, source: HTMLTextAreaElement, sources: Sources): void {
  // Its outer size is set as if it were the size of its content.
  copy.style.boxSizing = "border-box";
  const { scrollLeft, scrollTop, clientWidth, offsetWidth, offsetHeight, value } = source;
  if (!scrollLeft && !scrollTop) return;
  const live = getComputedStyle(source);
  const box = document.createElement("div");
  for (const name of live) box.style.setProperty(name, live.getPropertyValue(name));
  Object.assign(box.style, {
    boxSizing: "border-box",
    overflow: "hidden",
    width: `${offsetWidth}px`,
    height: `${offsetHeight}px`,
  });
  const text = box.appendChild(document.createElement("div"));
  const width = pixels(clientWidth - Number.parseFloat(live.paddingLeft) - Number.parseFloat(live.paddingRight));
  text.style.cssText = `all:unset;display:block;position:relative;left:${-scrollLeft}px;top:${-scrollTop}px;width:${width}`;
  text.style.direction = live.direction;
  text.textContent = value;
  copy.replaceWith(box);
  sources.delete(copy);
  sources.set(box, source);
}

/** No script can give a copy of a file field its files, so their names are written beside the browser's button. */
export function chosenFiles(field: HTMLInputElement): Copy | undefined {
  if (!field.files?.length) return;
  const button = document.createElement("input");
  button.type = "file";
  const measured = Number.parseFloat(getComputedStyle(field, "::file-selector-button").width);
  // WebKit answers with the width of the whole field.
  const width = measured < field.clientWidth - 1 ? `${measured + 4}px` : "7.5em";
  button.style.cssText = `all:revert;font:inherit;color:transparent;width:${width}`;
  const copy = document.createElement("span");
  copy.style.cssText = `display:inline-block;box-sizing:border-box;width:${field.offsetWidth}px;white-space:nowrap;overflow:clip`;
  copy.append(button, Array.from(field.files, ({ name }) => name).join(", "));
  return copy;
}

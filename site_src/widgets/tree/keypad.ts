/**
 * Keys for a touch screen. A phone's own number pad may lack a minus sign and a separator, and its
 * full keyboard hides the picture.
 */
import { html, nothing, type TemplateResult } from "lit";

const ERASE = "⌫";
const KEYS = [..."12345", ERASE, ..."67890−./∞"];
const SHAPE_KEYS = [..."12345", ERASE, ..."67890"];
const SPOKEN: Record<string, string> = {
  [ERASE]: "Erase",
  "−": "Minus",
  ".": "Point",
  "/": "Fraction bar",
  "∞": "Infinity",
};

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** The keys that type into `field`, which hears of them through its `input` event. */
export function renderKeypad(
  field: () => HTMLInputElement | null,
  isShape: boolean,
  nextLeaf: () => void,
) {
  const wideKey = (label: string, press: () => void) => renderKey(label, press, "mm-next");
  const shapeKeys = () => [
    wideKey("Next node", () => typeInto(field(), " ")),
    wideKey("Next level", () => typeInto(field(), " / ")),
  ];
  const keys = isShape ? SHAPE_KEYS : KEYS;
  return html`<div class="mm-keypad" role="group" aria-label="Keypad">
    ${keys.map((key) => renderKey(key, () => typeInto(field(), key)))}
    ${isShape ? shapeKeys() : wideKey("Next leaf", nextLeaf)}</div>`;
}

export function typeInto(field: HTMLInputElement | null, key: string): void {
  if (!field) return;
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  if (key !== ERASE) field.setRangeText(key, start, end, "end");
  else field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
  field.focus({ preventScroll: true });
  if (field.selectionEnd === field.value.length) field.scrollLeft = field.scrollWidth;
  field.dispatchEvent(new Event("input"));
}

function renderKey(label: string, press: () => void, kind = ""): TemplateResult {
  // Two thumbs overlap when they are fast, and overlapping touches make no click.
  const onTouchEnd = (event: TouchEvent) => {
    if (!event.cancelable) return;
    event.preventDefault();
    press();
  };
  return html`<button class=${kind} aria-label=${SPOKEN[label] ?? nothing} @touchend=${onTouchEnd}
    @click=${press}>${label}</button>`;
}

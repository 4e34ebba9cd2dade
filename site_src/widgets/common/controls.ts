/** The controls that all widgets share. */
import { html, nothing, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  shrink: "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5",
  left: "M11 6l-6 6 6 6M5 12h14",
  rename: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  right: "M13 6l6 6-6 6M19 12H5",
};

/** A button. If it is not enabled it stays focusable, so that the keyboard never loses its place. */
export function button(label: string, act: () => void, enabled = true, className = "") {
  return html`<button class=${className} aria-disabled=${enabled ? nothing : "true"}
    @click=${() => enabled && act()}>${label}</button>`;
}

export function iconButton(
  icon: keyof typeof ICONS,
  label: string,
  act: () => void,
  enabled = true,
) {
  return html`<button class="mm-icon" data-icon=${icon} aria-label=${label} title=${label}
    aria-disabled=${enabled ? nothing : "true"} @click=${() => enabled && act()}>
    <svg viewBox="0 0 24 24" aria-hidden="true">${svg`<path d=${ICONS[icon]} />`}</svg></button>`;
}

export function toggle(label: string, on: boolean, set: (on: boolean) => void): TemplateResult {
  return html`<button aria-pressed=${on} @click=${() => set(!on)}>${label}</button>`;
}

export type Options<T> = readonly (readonly [value: T, label: string])[];

/** A row of joined buttons, of which one is pressed. */
export function segments<T>(name: string, options: Options<T>, now: T, pick: (value: T) => void) {
  return html`<div class="mm-segments" role="group" aria-label=${name}>${options.map(
    ([value, label]) => toggle(label, value === now, () => pick(value)),
  )}</div>`;
}

/**
 * A list to choose from, with any `groups` of options after the others, each under its heading.
 * The options say what they set, so `name` is for screen readers only.
 */
export function select<T>(
  name: string,
  options: Options<T>,
  now: T,
  pick: (value: T) => void,
  groups: Record<string, Options<T>> = {},
) {
  const change = (event: Event) => {
    const all = [options, ...Object.values(groups)].flat();
    const option = all[(event.target as HTMLSelectElement).selectedIndex];
    if (option) pick(option[0]);
  };
  const render = (some: Options<T>) =>
    some.map(([value, label]) => html`<option .selected=${live(value === now)}>${label}</option>`);
  return html`<select aria-label=${name} @change=${change}>${render(options)}${Object.entries(
    groups,
  ).map(
    ([heading, some]) => html`<optgroup label=${heading}>${render(some)}</optgroup>`,
  )}</select>`;
}

/** A labelled field of `size` characters, which commits on Enter and when it loses the focus. */
export function textField(
  name: string,
  value: string,
  commit: (text: string) => void,
  size = 7,
  placeholder = "",
) {
  return html`<label class="mm-field"><span>${name}</span><input size=${size} .value=${value}
    placeholder=${placeholder || nothing}
    autocomplete="off" autocapitalize="off" spellcheck="false"
    @change=${(event: Event) => commit((event.target as HTMLInputElement).value)}></label>`;
}

/** A result's headline and its details. A stale one is for an earlier state, and is faded. */
export function summary([headline, ...rest]: readonly string[], isStale = false): TemplateResult {
  return html`<p class="mm-summary ${isStale ? "mm-stale" : ""}" aria-busy=${isStale}><strong>${headline}</strong>${rest.map(
    (part) => html`<span>${part}</span>`,
  )}</p>`;
}

/** A warning and its remedy, if there is one. The box stays, so that screen readers watch it. */
export function notice(message: string | undefined, remedy: unknown = nothing): TemplateResult {
  return html`<div role="alert">${message && html`<p class="mm-notice"><span>${message}</span>${remedy}</p>`}</div>`;
}

/** A drop-down. It closes on Escape, on a click elsewhere, and when one of its items is chosen. */
export function menu(label: string, content: unknown, onToggle?: (isOpen: boolean) => void) {
  const toggled = (event: Event) => {
    const { open, lastElementChild: popup } = event.target as HTMLDetailsElement;
    onToggle?.(open);
    if (open) popup?.scrollIntoView({ block: "nearest" });
  };
  return html`<details class="mm-menu" data-menu=${label} @toggle=${toggled}><summary>${label}</summary>
    <div class="mm-popup">${content}</div></details>`;
}

export function menuItem(label: string, act: () => void): TemplateResult {
  return button(label, act, true, "mm-item");
}

/** An item for each of `labels`, which passes its key to `act`. */
export function menuItems(labels: Record<string, string>, act: (key: string) => void) {
  return Object.entries(labels).map(([key, label]) => menuItem(label, () => act(key)));
}

function closeMenus(event: Event): void {
  const target = event.target as Element;
  for (const open of document.querySelectorAll<HTMLDetailsElement>(".mm-menu[open]")) {
    const isInside = open.contains(target);
    const isChoice = event.type === "click" && target.closest(".mm-item");
    const isEscape = event.type === "keydown";
    if (isInside && !isChoice && !isEscape) continue;
    open.open = false;
    if (isInside) open.querySelector("summary")?.focus();
  }
}

document.addEventListener(
  "click",
  (event) => (event.target as Node).isConnected && closeMenus(event),
);
document.addEventListener("focusin", closeMenus);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(event));

/** Whether this is a double click's second half, or a held key's repeat. Neither is a new move. */
export function isRepeat(event: UIEvent): boolean {
  return event instanceof KeyboardEvent ? event.repeat : event.detail > 1;
}

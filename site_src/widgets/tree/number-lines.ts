/** The number lines under a tree: one along which an unknown is dragged, and alpha-beta's window. */
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { select, textField } from "../common/controls";
import type { NumberLine, UnknownsView, WindowLine } from "../solver/protocol";
import type { TreeSession } from "./session";

export function renderUnknowns(figure: TreeSession): unknown {
  const { unknowns } = figure;
  if (!unknowns || figure.hasNoPicture) return nothing;
  const { values, varying, line, problem } = unknowns;
  const names = Object.keys(values);
  const choices = names.map((name) => [name, `${name} varies`] as const);
  const advice = `Drag ${varying}${figure.lab ? ", or select a branch to see when it is pruned" : ""}.`;
  // The core checks each number, so that a slip leaves the other values and the picture alone.
  const give = (name: string) => (text: string) => figure.edit("let", `${name}=${text}`, "");
  return html`<div class="mm-section mm-unknowns" role="group" aria-label="Unknowns">
    <div class="mm-row">
      ${names.map((name) => textField(`${name} =`, values[name] ?? "", give(name), 5))}
      ${names.length > 1 ? select("Varying unknown", choices, varying, (vary) => figure.slide({ vary })) : nothing}
      <p class="mm-hint">${problem ?? advice}</p></div>
    ${line && renderLine(figure, unknowns, line)}</div>`;
}

function renderLine(figure: TreeSession, { varying }: UnknownsView, line: NumberLine) {
  const { stops } = line;
  // While the picture is on its way, the slider stays under the finger.
  const asked = stops.findIndex((stop) => stop.let === figure.state.settings.let);
  const place = asked < 0 ? line.stop : asked;
  const slideTo = (next: number) => {
    const stop = stops[next];
    if (stop) figure.slide({ let: stop.let, vary: varying });
  };
  const pickCase = (event: Event) => {
    const row = (event.target as Element).closest<HTMLElement>("[data-stop]");
    if (!row) return;
    // The table is drawn anew, and the focus must not go with the pressed button.
    figure.querySelector<HTMLElement>(".mm-line input")?.focus({ preventScroll: true });
    slideTo(Number(row.dataset.stop));
  };
  return html`<div class="mm-line"><div style="--stops:${stops.length}">
      <input type="range" aria-label="Value of ${varying}" min="0" max=${stops.length - 1}
        .value=${live(String(place))} aria-valuetext=${stops[place]?.shown ?? ""}
        @pointerdown=${() => holdStill(figure)}
        @input=${(event: Event) => slideTo((event.target as HTMLInputElement).valueAsNumber)}>
      ${unsafeHTML(line.ticks)}</div></div>
    <div class="mm-rows" @click=${pickCase}>${unsafeHTML(line.table)}</div>`;
}

/** Longer values reshape what lies above the slider, which must not move from under the finger. */
function holdStill(figure: TreeSession): void {
  const above = [...figure.querySelectorAll<HTMLElement>(".mm-head, mm-picture, .mm-inspector")];
  for (const part of above) {
    const height = `${part.offsetHeight}px`;
    Object.assign(part.style, { height, overflow: "hidden", boxSizing: "border-box" });
  }
  const ended = new AbortController();
  const release = () => {
    for (const part of above) part.removeAttribute("style");
    ended.abort();
  };
  for (const name of ["pointerup", "touchend", "touchcancel"])
    addEventListener(name, release, { signal: ended.signal });
}

/** The running call's α and β on a number line. */
export function renderWindow(line: WindowLine, step: number, isStrict: boolean, age: string) {
  const [alpha, beta, value] = (line.steps[step] ?? []).map((place) => line.numbers[place]);
  const [[low, from], [high, to]] = [alpha ?? ["", 0], beta ?? ["", 100]];
  const [alphasRank = 0, betasRank = 1] = line.steps[step] ?? [];
  const isClosed = isStrict ? alphasRank > betasRank : alphasRank >= betasRank;
  const state = isClosed ? "closed" : "open";
  return html`<div class="mm-window ${age}" role="img" data-window=${state}
    aria-label="The window from α = ${low} to β = ${high} is ${state}." style="--from:${from}%;--to:${to}%">
    <div><i class="mm-floor"></i><i class="mm-ceiling"></i>
      <b class="mm-alpha" style="--at:${from}%">α = ${low}</b>
      <b class="mm-beta" style="--at:${to}%">β = ${high}</b>
      ${value ? html`<span style="left:${value[1]}%">${value[0]}</span>` : nothing}</div></div>`;
}

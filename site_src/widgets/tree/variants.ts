/** What only some trees have: bounds on the leaves, a random opponent, deepening, payoff tuples. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { button, segments, textField } from "../common/controls";
import { PRUNING_ALGORITHM, prunes } from "../search/algorithms";
import type { DrawnItem, Settings } from "../solver/protocol";
import type { TreeSession } from "./session";

const OPPONENTS = [
  ["min", "▼ Min plays its best"],
  ["random", "● At random"],
] as const;

/** Settings hold "-2,2". A link may hold anything, which the core then refuses. */
function spaced(bounds: unknown): string {
  return String(bounds ?? "").replace(/, */, ", ");
}

export function boundsField(figure: TreeSession): unknown {
  const commit = (text: string) => figure.choose({ bounds: text.trim() || null });
  const field = textField("Leaf bounds", spaced(figure.settings.bounds), commit, 8, "low, high");
  return keyed(figure.store.document, field);
}

export function windowField(figure: TreeSession): unknown {
  const commit = (text: string) => {
    const { algorithm } = figure.settings;
    const window = text.trim() || null;
    figure.choose({
      window,
      ...(window && !prunes(algorithm) && { algorithm: PRUNING_ALGORITHM }),
    });
  };
  const field = textField("Starting window", spaced(figure.settings.window), commit, 8, "α, β");
  return keyed(figure.store.document, field);
}

/** A lesson's figure with a window lets the reader move it. The lab has it in Match my course. */
export function renderStartingWindow(figure: TreeSession): unknown {
  if (figure.lab || !figure.config.settings.window) return nothing;
  return html`<div class="mm-row mm-section">${windowField(figure)}
    <p class="mm-hint">Outside it, alpha-beta may find only a bound.</p></div>`;
}

/** Whether the bounds stand under the steps. Elsewhere the lab has them in Match my course. */
export function featuresBounds(figure: TreeSession): boolean {
  const { algorithm, bounds } = figure.settings;
  if (!figure.lab) return figure.has("bounds") && prunes(algorithm);
  // Bounds that were themselves refused must stay within reach.
  const isRefused = !!bounds && !!figure.problem && !figure.has("course");
  return (figure.tree.hasChance && prunes(algorithm)) || isRefused;
}

export function renderBounds(figure: TreeSession): unknown {
  if (!featuresBounds(figure)) return nothing;
  return html`<div class="mm-row mm-section">${boundsField(figure)}
    <p class="mm-hint">Alpha-beta starts at these, and prunes under chance nodes too.</p></div>`;
}

export function opponentChoice(figure: TreeSession): TemplateResult {
  return segments("Opponent", OPPONENTS, figure.settings.opponent, (opponent) =>
    figure.choose({ opponent }),
  );
}

/** Offered at a Min node, and at one that has been turned to chance. */
export function opponentAction(figure: TreeSession, item: DrawnItem): unknown {
  if (item.kind !== "min" && !item.isRandomMin) return nothing;
  const isRandom = figure.settings.opponent === "random";
  return button(isRandom ? "Let Min play its best" : "Let Min play at random", () =>
    figure.choose({ opponent: isRandom ? "min" : "random" }),
  );
}

/** Those in force, to be listed beside the result. */
export function variantRules(figure: TreeSession): unknown[] {
  const { bounds, window, opponent, deepen } = figure.settings;
  const withWayBack = (rule: string, back: Partial<Settings>) => {
    const drop = () => {
      // The pressed button is about to go, and the focus must not go with it.
      figure.querySelector<HTMLElement>(".mm-reading")?.focus({ preventScroll: true });
      figure.choose(back);
    };
    return html`${rule}<button class="mm-drop-rule" aria-label="Turn off: ${rule}" title="Turn off"
      @click=${drop}><svg viewBox="0 0 24 24" aria-hidden="true"><path d="M6 6l12 12M18 6L6 18" /></svg></button>`;
  };
  // The core's spelling has both ends, whichever the reader left out.
  const ends = (name: "bounds" | "window") =>
    spaced(figure.picture.current?.settings[name] ?? figure.settings[name])
      .replace(/[[\]()]/g, "")
      .replaceAll("inf", "∞")
      .replaceAll("-", "−");
  return [
    deepen && !figure.has("strategies") && "Iterative deepening",
    bounds && withWayBack(`Leaves in [${ends("bounds")}]`, { bounds: null }),
    window &&
      !figure.has("strategies") &&
      withWayBack(`Window (${ends("window")})`, { window: null }),
    opponent === "random" && withWayBack("Min plays at random", { opponent: "min" }),
  ].filter(Boolean);
}

/** `figures/tree.py` draws the same at build time. A row fills in once the steps reach it. */
export function renderPasses(figure: TreeSession, age: string): unknown {
  const passes = "passes" in figure.view && figure.view.passes;
  if (!passes) return nothing;
  const row = ([name = "", ...cells]: string[], place: number) => {
    const step = passes.steps[place] ?? 0;
    return html`<tr aria-current=${figure.step === step ? "step" : nothing}>
      <th scope="row">${button(name, () => figure.goTo(step))}</th>
      ${cells.map((cell) => html`<td><span class=${figure.step < step ? "mm-not-yet" : ""}>${cell}</span></td>`)}</tr>`;
  };
  return html`<div class="mm-section mm-passes ${age}"><table class="mm-table" aria-label="Passes">
    <thead><tr>${passes.headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${passes.rows.map(row)}</tbody></table></div>`;
}

/** `figures/tree.py` draws the same at build time. */
export function renderPayoffRemarks({ tree, view }: TreeSession, age: string): unknown {
  if (!tree.payoffs) return nothing;
  const remarks = view.kind === "payoffs" ? view.remarks : [];
  return html`<div class="mm-payoffs ${age}" aria-live="polite"><p class="mm-hint">${tree.payoffs.legend}</p>
    ${remarks.map((remark) => html`<p class="mm-payoff-remark">${remark}</p>`)}</div>`;
}

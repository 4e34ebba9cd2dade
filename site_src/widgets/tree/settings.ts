/** The controls for how a tree is searched. */

import { html, nothing, type TemplateResult } from "lit";
import { button, segments, select } from "../common/controls";
import { conventionChoice, course, ownRuleNote } from "../common/course";
import { ALGORITHM_CHOICES, PRUNING_ALGORITHM, prunes } from "../search/algorithms";
import { ALGORITHMS, type Settings } from "../solver/protocol";
import { CONVENTIONS, type Convention, FORMS } from "../state/course";
import { renderRetry } from "./reading";
import type { TreeSession } from "./session";
import { boundsField, featuresBounds, windowField } from "./variants";

export function algorithmChoice(figure: TreeSession): TemplateResult {
  const pick = (algorithm: Settings["algorithm"] | undefined) => {
    figure.showPanel("strategies", false);
    figure.choose({ algorithm });
  };
  const now = figure.has("strategies") ? undefined : figure.settings.algorithm;
  return segments("Algorithm", ALGORITHM_CHOICES, now, pick);
}

export function depthChoice(figure: TreeSession): TemplateResult {
  const { depth, deepen, algorithm } = figure.settings;
  const depths = new Set(Array.from({ length: figure.tree.height }, (_, index) => index + 1));
  if (depth !== null) depths.add(depth);
  const options = [...depths].map((plies) => [plies, `Depth ${plies}`] as const);
  const deepening = ["deepen", depth === null ? "Deepening" : `Deepening to ${depth}`] as const;
  const last = figure.lab || figure.config.settings.deepen ? [deepening] : [];
  const pick = (choice: number | null | "deepen") => {
    if (choice !== "deepen") figure.choose({ depth: choice, ...(deepen && { deepen: false }) });
    // Sorting the moves helps only a search that prunes.
    else
      figure.choose({ deepen: true, algorithm: prunes(algorithm) ? algorithm : PRUNING_ALGORITHM });
  };
  const all = [[null, "Full depth"] as const, ...options, ...last];
  return select("Depth limit", all, deepen ? "deepen" : depth, pick);
}

export function formChoice(figure: TreeSession): TemplateResult {
  const pick = (form: string) => {
    if (figure.lab) course.choose({}, form);
    figure.choose({ form });
    figure.showPanel("code", true);
  };
  const { form, algorithm, depth, deepen } = figure.settings;
  const solved = figure.picture.current?.settings;
  let remark = "";
  if (!ALGORITHMS[algorithm]?.forms.includes(form)) remark = "This algorithm has no such form.";
  else if (solved && solved.form !== form) remark = "This tree needs the general form.";
  else if (form === "short" && (depth !== null || deepen)) remark = "A limit needs a depth.";
  return html`<span class="mm-name">The code</span>
    ${select("Form of the code", Object.entries(FORMS), form, pick)}<span class="mm-hint">${remark}</span>`;
}

export function renderCourse(figure: TreeSession): TemplateResult {
  const row = (convention: Convention) => {
    const effect = figure.effects.current?.[convention];
    const choices = Object.entries(CONVENTIONS[convention][1]);
    const other = choices.find(([choice]) => choice !== figure.settings[convention])?.[1];
    let remark: unknown = effect === undefined ? "" : "No difference on this tree.";
    if (effect) remark = html`<strong>With “${other}”, ${effect}.</strong>`;
    else if (["cutoff", "fail"].includes(convention) && !prunes(figure.settings.algorithm)) {
      remark = "Only alpha-beta has this choice.";
    }
    let source = figure.state.hasOwnRules ? "by the link" : "for this tree";
    if (convention in figure.ofText) source = "by the text";
    const note = ownRuleNote(convention, figure.settings, source);
    return html`${conventionChoice(convention, figure.settings, (choice) => figure.match(choice))}<span class="mm-hint">${note && html`<span class="mm-own-rule">${note}</span> `}${remark}</span>`;
  };
  const { problem } = figure.effects;
  return html`<div class="mm-section mm-course" role="group" aria-label="Conventions">
    ${(Object.keys(CONVENTIONS) as Convention[]).map(row)}${formChoice(figure)}
    ${problem ? html`<div class="mm-row mm-course-scope"><p class="mm-hint">The choices were not compared on this tree. ${problem.message}</p>${renderRetry(figure, problem)}</div>` : nothing}
    <p class="mm-hint mm-course-scope">What you choose here holds for your trees, your practice and your worksheets.</p>
    ${featuresBounds(figure) ? nothing : html`<div class="mm-row mm-course-scope">${boundsField(figure)}<p class="mm-hint">For this tree alone. Alpha-beta starts at them, and one may be left out.</p></div>`}
    <div class="mm-row mm-course-scope">${windowField(figure)}<p class="mm-hint">For this tree alone. Outside it, alpha-beta may find only a bound.</p></div></div>`;
}

export function renderOrder(figure: TreeSession): TemplateResult {
  const counts = figure.order.current;
  const reorder = (order: string) => () => {
    if (!prunes(figure.settings.algorithm)) figure.choose({ algorithm: PRUNING_ALGORITHM });
    figure.edit("order", order);
  };
  const bar = (name: string, key: "fewest" | "best" | "now" | "worst" | "most" | "all") =>
    html`<span class="mm-name">${name}</span><span class="mm-bar ${key === "now" ? "mm-now" : ""}"
      ><i style="width:${counts ? (100 * (counts[key] ?? 0)) / counts.all : 0}%"></i></span>
      <span data-order=${key}>${counts?.[key]?.toLocaleString("en") ?? "…"}</span>`;
  const refusal = counts?.refusal;
  return html`<div class="mm-section" role="group" aria-label="Leaves read by move order">
    <p class="mm-label">Leaves that alpha-beta reads</p>
    <div class="mm-row mm-orders"><div class="mm-group">${button("Best moves first", reorder("best"))}${button("Worst moves first", reorder("worst"))}</div>
      <div class="mm-group">${button("Fewest leaves", reorder("fewest"), !refusal)}${button("Most leaves", reorder("most"), !refusal)}</div></div>
    <div class="mm-bars">${refusal ? nothing : bar("Fewest possible", "fewest")}${bar("Best first", "best")}
      ${bar("This order", "now")}${bar("Worst first", "worst")}
      ${refusal ? nothing : bar("Most possible", "most")}${bar("No pruning", "all")}</div>
    ${refusal ? html`<p class="mm-hint">${refusal}</p>` : nothing}
    ${renderRetry(figure, figure.order.problem)}</div>`;
}

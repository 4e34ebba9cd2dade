/** The tree lab's bar: where trees come from and go to, and how they are searched. */
import { html, nothing, type TemplateResult } from "lit";
import { button, menu, menuItem, menuItems, segments, toggle } from "../common/controls";
import { download, fileButton } from "../common/files";
import { comeIntoView } from "../common/reveal";
import { LATEST_EDITION } from "../practice/jobs";
import { prunes } from "../search/algorithms";
import { isEmbedded } from "../site/embedding";
import { stepAmong } from "../state/kind";
import { entriesWhere } from "../state/plain";
import type { FileOpener } from "./file-opener";
import { renderMatrixExport } from "./matrix";
import type { TreeSession } from "./session";
import { algorithmChoice, depthChoice } from "./settings";

const MOMENTS = [
  ["problem", "Problem"],
  ["step", "This step"],
  ["solution", "Solution"],
] as const;
const PICTURES = { svg: "SVG", png: "PNG", tex: "LaTeX (forest)", dot: "DOT", txt: "Plain text" };
const TREES = { tree: "Outline (.tree)", efg: "Gambit (.efg)" };
const EXPORT_SECONDS = 120;

/** The panels that wait in the More menu. Each has a switch of its own only while it is open. */
function rarerPanels(figure: TreeSession): Record<string, string> {
  if (!figure.hasSearch) return {};
  const panels = { code: "Code", strategies: "Strategies" };
  return figure.tree.payoffs ? panels : { ...panels, order: "Move order" };
}

export function renderToolbar(figure: TreeSession, files: FileOpener): unknown {
  const { lab } = figure;
  if (!lab) return nothing;
  return html`<div class="mm-toolbar">
      <div class="mm-row mm-choices">${figure.hasSearch ? algorithmChoice(figure) : nothing}</div>
      <div class="mm-row mm-sources">
        ${lab.renderUndo()}
        ${menu("Open", renderOpen(figure, files), lab.drafts.onToggle)}
        ${lab.renderShare(false, renderExport(figure))}
        ${menu("More", renderMore(figure))}
        ${lab.isFullScreen || isEmbedded ? lab.renderFullScreen() : nothing}
      </div></div>`;
}

/** The switches of the lab's panels. */
export function renderSwitches(figure: TreeSession): unknown[] {
  const close = (panel: string) => () => {
    figure.showPanel(panel, false);
    // The switch is about to go, and the focus must not go with it.
    figure.querySelector<HTMLElement>("[data-menu=More] summary")?.focus({ preventScroll: true });
  };
  const open = Object.entries(rarerPanels(figure)).filter(([panel]) => figure.has(panel));
  const usual = { answer: "Exam answer", course: "Match my course" };
  return [
    ...Object.entries(figure.hasSearch ? usual : {}).map(([panel, label]) =>
      figure.panelToggle(label, panel),
    ),
    ...open.map(([panel, label]) => toggle(label, true, close(panel))),
  ];
}

function renderMore(figure: TreeSession): TemplateResult {
  const { lab, hasSearch } = figure;
  const closed = entriesWhere(rarerPanels(figure), (panel) => !figure.has(panel));
  const hasText = figure.has("text");
  const canPractise = !figure.problem && !figure.isUnfinished;
  return html`${menuItems(closed, (panel) => figure.showPanel(panel, true))}
    ${hasSearch && figure.config.labs ? button("Practise this tree", () => practise(figure), canPractise, "mm-item") : nothing}
    ${menuItem(hasText ? "Hide the text" : "Text", () => figure.showPanel("text", !hasText))}
    ${lab?.isFullScreen || isEmbedded ? nothing : lab?.renderFullScreen(true)}
    ${hasSearch ? html`<p class="mm-label">How far to search</p><div class="mm-form">${depthChoice(figure)}</div>` : nothing}`;
}

function practise(figure: TreeSession): void {
  figure.openInLab("../practice", async () => {
    const { text } = figure.state;
    const { settings } = await figure.presentView();
    const search = prunes(settings.algorithm) ? "alphabeta" : "values";
    const kind = figure.has("strategies") ? "strategies" : search;
    const tree = { text, settings, edition: LATEST_EDITION };
    const spec = { ...tree, kind, level: 1, seed: 1, windows: false };
    return { ...tree, kind: (await figure.ask("practice.kind", { spec })).text };
  });
}

function renderOpen(figure: TreeSession, files: FileOpener): TemplateResult {
  return html`${fileButton("A file or a picture…", (file) => files.open(file), "mm-item")}
    ${figure.lab?.drafts.render()}
    <p class="mm-label">Examples</p>
    ${figure.config.examples.map(({ title, text, settings }) =>
      menuItem(title, () => {
        figure.open(text, { root: "max", scores: "p1", ...settings }, "sample");
        comeIntoView(figure);
      }),
    )}
    <p class="mm-label">A random tree</p>${renderRandom(figure)}`;
}

function renderRandom(figure: TreeSession): TemplateResult {
  const generate = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
    if (event.submitter?.dataset.next) field("seed").valueAsNumber += 1;
    const [depth = 0, branching = 0, seed = 0] = ["depth", "branching", "seed"].map(
      (name) => field(name).valueAsNumber,
    );
    figure.work(async () => {
      const { text } = await figure.ask("tree.generate", { depth, branching, seed });
      figure.open(text, {}, "sample");
      comeIntoView(figure);
    });
  };
  const field = (label: string, value: number) =>
    html`<label class="mm-field"><span>${label}</span><input type="number" required min="1"
      max="999999999" name=${label.toLowerCase()} value=${value}></label>`;
  return html`<form class="mm-form" @submit=${generate}>
    ${field("Depth", 3)}${field("Branching", 2)}${field("Seed", 1)}
    <div class="mm-row"><button class="mm-primary">Make tree</button>
      <button data-next="1">Next seed</button></div></form>`;
}

function renderExport(figure: TreeSession): TemplateResult {
  if (figure.isMatrix) return renderMatrixExport(figure);
  if (figure.isUnfinished) return html`<p class="mm-label">To export, type the missing values</p>`;
  const save = (kind: string) => exportFile(figure, kind);
  const pick = (moment: typeof figure.momentToExport) => {
    figure.momentToExport = moment;
  };
  const moments = html`<p class="mm-label">Export a picture of</p>${segments("What to draw", MOMENTS, figure.momentToExport, pick)}`;
  if (figure.isOnlyDrawn) return html`${moments}${menuItems({ svg: "SVG", png: "PNG" }, save)}`;
  return html`${moments}
    ${menuItems(PICTURES, save)}<p class="mm-label">All the steps</p>
    ${menuItem("Beamer slides", () => exportSteps(figure, "tex"))}
    ${menuItem("Numbered pictures", () => exportSteps(figure, "zip"))}
    <p class="mm-label">The tree itself</p>${menuItems(TREES, save)}`;
}

function exportSteps(figure: TreeSession, kind: "tex" | "zip"): void {
  const { text, folds } = figure.state;
  figure.work(async () => {
    const { settings } = await figure.presentView();
    const made = await figure.ask(
      "tree.exportSteps",
      { text, settings, folds, kind },
      { seconds: EXPORT_SECONDS },
    );
    download(`steps.${kind}`, made.text);
  });
}

function exportFile(figure: TreeSession, kind: string): void {
  const { state, momentToExport: moment } = figure;
  figure.work(async () => {
    const view = await figure.presentView();
    if (view.kind === "matrix") return;
    const { settings, steps } = view;
    const step = { problem: 0, step: stepAmong(state, steps), solution: -1 }[moment];
    const name = kind in TREES ? "game" : moment === "step" ? `step-${step}` : moment;
    const input = { text: state.text, settings, folds: state.folds, step };
    const { text, warning } = await figure.ask(
      "tree.export",
      { ...input, kind: kind === "png" ? "svg" : kind },
      { seconds: EXPORT_SECONDS },
    );
    await download(`${name}.${kind}`, text);
    if (warning) figure.notice = warning;
  });
}

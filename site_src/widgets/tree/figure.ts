import { html, nothing, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { acceptDrops, fileButton } from "../common/files";
import { prunes } from "../search/algorithms";
import { renderCode } from "../search/code";
import "../search/picture";
import type { Picture, PictureActions } from "../search/picture";
import "../search/stepper";
import { button, summary } from "../common/controls";
import { conventionChoice, renderRules } from "../common/course";
import { reveal } from "../common/reveal";
import type { DrawnItem, InputProblem } from "../solver/protocol";
import { stepAmong } from "../state/kind";
import type { Change } from "../state/store";
import { renderRound } from "./counts";
import { renderExamAnswer } from "./exam-answer";
import { FileOpener } from "./file-opener";
import { editByKey, renderInspector } from "./inspector";
import { isTouchScreen } from "./keypad";
import { renderMatrixGame } from "./matrix";
import { NewTree } from "./new-tree";
import { renderUnknowns, renderWindow } from "./number-lines";
import { ProgramRunner } from "./program";
import { renderQuestion, renderReading, renderRemedies, renderShapeField } from "./reading";
import { TreeSession } from "./session";
import { algorithmChoice, depthChoice, formChoice, renderCourse, renderOrder } from "./settings";
import { StrategyPanel } from "./strategies";
import "./text-box";
import type { TextBox } from "./text-box";
import { renderSwitches, renderToolbar } from "./toolbar";
import {
  opponentChoice,
  renderBounds,
  renderPasses,
  renderPayoffRemarks,
  renderStartingWindow,
  variantRules,
} from "./variants";

const UNREAD = "There is nothing to draw. The note under the text says why.";
const SELECT_LEAF = "Select a leaf to see how far it can move.";
const SELECT_BRANCH = "Select a node to see how it depends on the unknown.";
const PANEL_TOPS: Record<string, string> = {
  answer: ".mm-answer-facts",
  course: ".mm-course > .mm-segments",
  order: ".mm-bars",
  code: ".mm-listing",
  strategies: ".mm-head",
};
const LOADING = "Your tree is drawn once Python has loaded.";

/** `<minimax-tree>`: a figure in a lesson, or the whole tree lab. */
@customElement("minimax-tree")
export class TreeFigure extends TreeSession {
  readonly program = new ProgramRunner(this);
  private readonly strategies = new StrategyPanel(this);
  private readonly newTree = new NewTree(this);
  private readonly files = new FileOpener(this, this.newTree);

  private toldProblem?: InputProblem;

  private readonly actions: PictureActions = {
    select: (item) => {
      if (this.lab || this.asksWhatIf) this.selected = item?.path;
    },
    point: (item) => {
      const box = this.querySelector<TextBox>("mm-text-box");
      if (box) box.pointedAt = item?.path;
    },
    activate: (item, typed) => this.activate(item, typed),
    key: (item, event) => !!this.lab && editByKey(this, item, event),
  };

  protected override begin(): void {
    super.begin();
    const { strategies, order, answer } = this.config;
    const svg = this.querySelector("svg")?.outerHTML ?? "";
    if (strategies)
      this.strategies.answer.give({ ...strategies, drawing: { ...strategies.drawing, svg } });
    if (order) this.order.give(order);
    if (answer) this.examAnswer.give(answer);
    if (this.lab) acceptDrops(this, (file) => this.files.open(file));
    this.resume();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.lab) return;
    this.listen(this, "keydown", (event: KeyboardEvent) => this.newTree.onStrayKey(event));
    // A reader who has just taken a screenshot pastes it without first clicking anywhere.
    this.listen(document, "paste", (event: ClipboardEvent) => this.files.onPaste(event));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.program.stop();
    this.newTree.guide.close();
  }

  override stop(): void {
    super.stop();
    this.program.stop();
  }

  private activate(item: DrawnItem, typed?: string): void {
    const lacksEstimate = this.isUnfinished && !this.newTree.isOpen && item.parent >= 0;
    if (item.kind === "gap" || item.folded) {
      this.toggleFold(item);
    } else if (item.kind === "leaf" ? !this.newTree.pick(item.path, typed) : lacksEstimate) {
      const commit = (text: string) => this.edit("value", text, item.path);
      this.querySelector<Picture>("mm-picture")?.editValue(
        item,
        typed,
        commit,
        item.kind === "leaf" ? undefined : "Estimate to type",
      );
    }
  }

  protected override afterEdit(): void {
    this.newTree.outlastEdit();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.newTree.followText();
    super.willUpdate(changed);
  }

  protected override updated(): void {
    this.newTree.afterUpdate();
    // A setting far down the page can be refused too, and the error stands by the text.
    const { problem } = this;
    if (
      this.lab &&
      problem &&
      problem !== this.toldProblem &&
      !this.querySelector("textarea:focus")
    )
      reveal(this.querySelector(".mm-error"), ".mm-widget");
    this.toldProblem = problem;
    super.updated();
  }

  override showPanel(panel: string, on: boolean): void {
    super.showPanel(panel, on);
    const top = PANEL_TOPS[panel];
    if (!on || !top || !this.lab) return;
    const show = () => reveal(this.querySelector(top), ".mm-widget");
    this.afterUpdate(show, () => !this.examAnswer.isPending);
  }

  protected override render() {
    const { lab, view, asked } = this;
    if (asked && !this.newTree.isOpen) return this.renderFrame(renderQuestion(this, asked));
    if (view.kind === "matrix" && !this.hasNoPicture && !this.newTree.isOpen)
      return this.renderWithoutSearch(renderMatrixGame(this, view.matrix));
    if (this.isOnlyDrawn && !this.hasNoPicture && !this.newTree.isOpen)
      return this.renderWithoutSearch(this.renderSearch());
    return this.renderFrame(html`
          ${this.showsStrategies ? this.strategies.render(this.renderHowRead()) : this.renderSearch()}
          ${
            this.problem && !this.showsText
              ? html`<p class="mm-error" role="alert">${this.problem.message}</p>${renderRemedies(this)}`
              : nothing
          }
          ${lab ? nothing : this.renderLessonControls()}`);
  }

  /** One template for a tree and a matrix, so that the text box keeps its focus between them. */
  private renderFrame(main: unknown) {
    const { lab, showsCode, newTree } = this;
    const hasSide = this.showsText || showsCode || newTree.guide.isShown;
    const panels = this.renderPanels();
    const isWide = showsCode || newTree.guide.isShown || (!!lab && panels.length > 0);
    const tools = [lab ? this.renderTools() : nothing, panels];
    const hasToolsAtSide = lab && hasSide;
    return html`${renderToolbar(this, this.files)}${this.renderNotice()}${this.files.renderRefusal()}
      <div class="mm-panes ${hasSide ? (isWide ? "mm-columns" : "mm-columns mm-narrow-side") : ""}">
        <div class="mm-main mm-pane">${main}${hasToolsAtSide ? nothing : tools}</div>
        ${hasSide ? this.renderSide(hasToolsAtSide ? tools : nothing) : nothing}
      </div>
      ${lab ? nothing : this.renderFoot()}`;
  }

  /** The lab's switches, and the fields of the selected node. */
  private renderTools() {
    const { newTree } = this;
    const switches = [...(this.showsText ? [] : [this.renderNewTree()]), ...renderSwitches(this)];
    const canEdit = this.hasSearch && !this.asked && !this.showsStrategies;
    return html`${canEdit && this.selectedItem ? renderInspector(this, this.selectedItem, newTree) : nothing}
      ${switches.length ? html`<div class="mm-row mm-section" role="group" aria-label="Panels">${switches}</div>` : nothing}`;
  }

  private renderNewTree() {
    return button("New tree", () => this.newTree.askShape());
  }

  private renderPanels(): unknown[] {
    if (!this.hasSearch || this.asked) return [];
    return [
      this.has("answer") && renderExamAnswer(this),
      this.has("order") && !this.isUnfinished && !this.tree.payoffs && renderOrder(this),
      this.lab && this.has("course") && renderCourse(this),
    ].filter(Boolean);
  }

  private get asksWhatIf(): boolean {
    return this.has("what-if") || !!this.unknowns;
  }

  /** A matrix game or a graph, to which none of a tree's controls and panels apply. */
  private renderWithoutSearch(result: unknown) {
    return this.renderFrame(
      html`${result}
        ${this.problem && !this.showsText ? html`<p class="mm-error" role="alert">${this.problem.message}</p>` : nothing}`,
    );
  }

  private get showsStrategies(): boolean {
    return this.has("strategies") && !this.isUnfinished && !this.newTree.isOpen;
  }

  /** An error in the text is shown in the text. */
  private get showsText(): boolean {
    const isUnread = !!this.picture.problem && this.state.text !== this.shown.text;
    return this.has("text") || isUnread || !!this.asked;
  }

  private renderHowRead() {
    const { settings, view } = this;
    if (view.kind === "counts") return [renderRules({}, view, view.rules), renderReading(this)];
    if (this.isGraph) return [renderRules({ root: settings.root }, this.tree), renderReading(this)];
    const isPruning = prunes(settings.algorithm) && !this.showsStrategies && !this.tree.payoffs;
    const rules = isPruning ? settings : { ...settings, cutoff: undefined, fail: undefined };
    return [
      renderRules(rules, this.picture.current && this.tree, variantRules(this)),
      renderReading(this),
    ];
  }

  /** The class of all that comes with the picture. */
  private get age(): string {
    if (this.hasNoPicture) return "mm-absent";
    return this.picture.current && !this.hasTurns ? "" : "mm-stale";
  }

  private get showsCode(): boolean {
    return this.has("code") && !this.has("strategies") && this.hasSearch;
  }

  private renderSearch() {
    const { view, tree, step, newTree, age } = this;
    const isBehind = this.picture.isPending || this.hasTurns;
    const isWaiting = isBehind && this.solver.state !== "ready";
    const goTo = (next: number) => this.goTo(next);
    const wanted = stepAmong(this.state, tree.steps);
    const isOld = isWaiting || this.picture.problem || newTree.awaitsShape;
    const hasWindow = this.lab ? this.has("steps") && !newTree.isOpen : this.has("window");
    const actions = this.isOnlyDrawn ? { point: this.actions.point } : this.actions;
    const pictureAge = isOld && !this.hasNoPicture ? "mm-behind" : age;
    // With the theme's rules for tables, a change of class would restyle every shape at each edit.
    const isStale = pictureAge === "mm-stale" || step !== wanted;
    return html`<div class="mm-head">${summary(this.headline(isWaiting), isBehind && !isWaiting)}${this.renderStatus()}</div>
      ${this.renderHowRead()}
      ${this.hasNoPicture && !this.asked ? html`<p class="mm-hint mm-no-picture">${this.picture.problem ? UNREAD : LOADING}</p>` : nothing}
      <mm-picture class=${isStale ? "" : pictureAge} ?data-stale=${isStale} .drawing=${tree} .step=${step}
        .selected=${this.selected} .current=${newTree.currentLeaf} .actions=${this.showsAnother ? {} : actions}></mm-picture>
      ${renderUnknowns(this)}${newTree.render()}
      ${this.has("steps") && !newTree.isOpen ? html`<mm-stepper class=${age} .steps=${tree.steps} .step=${wanted} .onStep=${goTo}></mm-stepper>` : nothing}
      ${hasWindow && "window" in view && view.window ? renderWindow(view.window, step, view.settings.cutoff === "strict", age) : nothing}
      ${renderPayoffRemarks(this, age)}${renderBounds(this)}${renderStartingWindow(this)}
      ${renderPasses(this, age)}${renderRound(this, age)}`;
  }

  private headline(isWaiting: boolean): string[] {
    if (this.picture.problem) return this.unsolved;
    if (isWaiting) return ["Waiting", "your change is kept"];
    return this.step === this.lastStep
      ? this.view.summary
      : [`Step ${this.step} of ${this.lastStep}`];
  }

  private renderLessonControls() {
    const controls = [
      this.has("algorithm") && algorithmChoice(this),
      this.has("depth") && depthChoice(this),
      this.has("opponent") && opponentChoice(this),
      this.has("cutoff") &&
        conventionChoice("cutoff", this.settings, (choice) => this.choose(choice)),
      this.asksWhatIf &&
        html`<p class="mm-hint" aria-live="polite">${this.whatIfSay ?? (this.unknowns ? SELECT_BRANCH : SELECT_LEAF)}</p>`,
    ].filter(Boolean);
    return controls.length ? html`<div class="mm-row mm-section">${controls}</div>` : nothing;
  }

  private renderSide(tools: unknown) {
    const { tree } = this;
    const showsCode = this.showsCode && !this.asked;
    return html`<div class="mm-side mm-pane">
      ${this.newTree.guide.render()}${this.showsText ? this.renderText() : nothing}${tools}
      ${showsCode ? renderCode(tree.source, tree.steps, this.step, this.age) : nothing}
      ${showsCode && this.has("form") ? html`<div class="mm-row mm-section">${formChoice(this)}</div>` : nothing}</div>`;
  }

  private renderText() {
    const { lab, config } = this;
    const { text } = this.state;
    const isSample = !!lab && [config, ...config.examples].some((sample) => sample.text === text);
    const openAlone = (pasted: string, before: string) => {
      this.type(before, "edit");
      this.type(pasted, "new");
    };
    // On a phone a picture is picked, and seldom pasted.
    const words = "a picture of one";
    const pick = (file: File) => this.files.open(file);
    const picker = isTouchScreen() ? fileButton(words, pick, "mm-link") : words;
    return html`<div class="mm-section mm-text">
      ${lab ? html`<div class="mm-row"><p class="mm-grow"><strong>Paste a tree</strong>, or ${picker}</p>${this.renderNewTree()}</div>` : nothing}
      <mm-text-box .text=${text} .problem=${this.problem} .marks=${this.picture.current && this.tree.marks}
        .isSample=${isSample} .onPastedAlone=${openAlone}
        .onText=${(typed: string, how: Change) => this.type(typed, how)}></mm-text-box>
      ${this.problem ? renderRemedies(this) : this.renderHowWritten()}</div>`;
  }

  private renderHowWritten() {
    const { lab, view, tree, hasNoPicture } = this;
    const hint = lab && this.hasSearch ? "Select a node to change it." : "";
    return html`<p class="mm-hint ${hasNoPicture ? "mm-absent" : ""}">Read as ${view.reading.title}. ${tree.legend} ${hint}</p>
      ${view.reading.isRow ? renderShapeField(this) : nothing}`;
  }

  private renderFoot() {
    // The lab has panels of its own, and opens on strategies if a link has any.
    const strategies = this.has("strategies") ? this.state.strategies : undefined;
    const openLab = () =>
      this.openInLab("tree", () => ({ ...this.linkContent(), panels: undefined, strategies }));
    return html`<div class="mm-foot">
      <span class="mm-hint">${this.has("strategies") || !this.hasSearch ? "" : "Select a leaf to edit"}</span>
      ${this.isChanged ? button("Reset", () => this.reset()) : nothing}
      ${this.panelToggle("Text", "text")}
      ${this.has("steps") && this.hasSearch ? this.panelToggle("Code", "code") : nothing}
      ${this.config.labs ? button("Open in lab", openLab) : nothing}</div>`;
  }
}

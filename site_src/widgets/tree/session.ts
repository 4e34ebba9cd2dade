/** A tree being worked on: its state, the picture that answers it, and the edits made on that. */

import { state } from "lit/decorators.js";
import { course } from "../common/course";
import { StatefulWidget } from "../common/stateful";
import type { WidgetConfig } from "../common/widget";
import { knownAlgorithm } from "../search/algorithms";
import { stepLike, withTyped } from "../search/replay";
import { isEmbedded } from "../site/embedding";
import { JobError, Stopped } from "../solver/messages";
import type {
  DrawnItem,
  ExamAnswer,
  FormatOffer,
  InputProblem,
  LeavesByOrder,
  Settings,
  StrategyView,
  UnknownsView,
} from "../solver/protocol";
import { DEFAULT_SETTINGS } from "../solver/protocol";
import { type Rules, rulesIn, USUAL_RULES } from "../state/course";
import { shapeIn, withoutFormat } from "../state/format";
import type { Folds } from "../state/kind";
import { stepAmong, stepTo, toggleFold } from "../state/kind";
import { entriesWhere, same } from "../state/plain";
import type { Change } from "../state/store";
import type { DrawnTree, EditAction, Question, TreeDoc, TreeView } from "./jobs";
import {
  chosen,
  linked,
  matched,
  opened,
  readAs,
  shaped,
  TREE,
  type TreeState,
  typed,
} from "./state";

export interface TreeConfig extends WidgetConfig, TreeDoc {
  show: string[];
  start: "problem" | "solution";
  /** The static figure holds the SVG of whichever view it shows. */
  view: TreeView;
  strategies?: StrategyView | null;
  order?: LeavesByOrder | null;
  answer?: ExamAnswer | null;
  examples: (TreeDoc & { title: string })[];
}

const EMBEDDED_PANELS = ["steps", "strategies", "answer"];
const NO_TREE: DrawnTree = {
  svg: "",
  steps: [{ say: "", changes: [] }],
  items: [],
  legend: [],
  height: 0,
  hasChance: false,
  source: "",
  payoffs: null,
  marks: [],
};

function treeIn(view: TreeView): DrawnTree {
  return view.kind === "matrix" ? NO_TREE : view;
}

function isAbridged(view?: TreeView): boolean {
  return !!view && "isAbridged" in view && view.isAbridged;
}

export abstract class TreeSession extends StatefulWidget<TreeConfig, TreeState> {
  /** Like the focus, these are no part of the state. */
  @state() selected?: string;
  @state() momentToExport: "problem" | "step" | "solution" = "solution";
  abstract readonly program: { notes: string[]; render(): unknown };
  readonly picture = this.answerTo(
    () => this.question(),
    (question) => this.ask("tree.view", { ...question, abridge: this.state.step === null }),
  );
  /** The same picture with all its steps, once the reader leaves the last. */
  private readonly unabridged = this.jobAnswer("tree.view", () => {
    const { last, isPending } = this.picture;
    const isWanted = this.state.step !== null && !isPending && isAbridged(last?.output);
    return isWanted ? last?.input : undefined;
  });
  // These take further searches, and so are only asked for while they are in view.
  readonly effects = this.jobAnswer("tree.conventions", () => this.solvedFor("course"));
  readonly order = this.jobAnswer("tree.ordering", () => this.solvedFor("order"));
  readonly examAnswer = this.jobAnswer("tree.answer", () => {
    const solved = this.solvedFor("answer");
    return solved && { ...solved, folds: this.state.folds };
  });
  private readonly whatIf = this.jobAnswer("tree.whatIf", () => {
    const { solved, selectedItem: item } = this;
    const isAsked = item && (item.value || this.unknowns);
    return solved && isAsked ? { ...solved, path: item.path } : undefined;
  });
  /** The tree with the values that were typed into it while Python loads, and nothing solved. */
  @state() private sketch?: DrawnTree;
  /** A text that differs from the picture's only in values, so that its paths still hold. */
  private valueEdited?: string;
  private inspected?: DrawnItem;
  /** The document that the newest picture is of. */
  private drawn?: object;

  protected override begin(): void {
    const { text, settings, view, start, show, strategies } = this.config;
    this.keep(TREE, {
      text,
      settings,
      asks: true,
      algorithm: knownAlgorithm(settings.algorithm),
      strategies: strategies?.state ?? {},
      panels: isEmbedded ? ["steps"] : show,
      step: start === "problem" ? 0 : null,
      folds: {},
    });
    const svg = treeIn(view).svg || (this.querySelector("svg")?.outerHTML ?? "");
    const built = this.question(this.state, this.authorsRules);
    const base = { ...built.base, form: DEFAULT_SETTINGS.form };
    this.picture.give(view.kind === "matrix" ? view : { ...view, svg }, { ...built, base });
    this.drawn = this.store.document;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.listen(window, "beforeprint", () => this.lab || this.goTo(this.lastStep));
  }

  protected override updated(): void {
    if (!this.hasTurns && !this.picture.isPending) this.sketch = undefined;
    if (this.picture.current) this.drawn = this.store.document;
    const isShown = !this.picture.isPending && !this.hasNoPicture;
    if ("value" in this.view && isShown) this.dataset.value = this.view.value;
    else delete this.dataset.value;
    super.updated();
  }

  /** A lesson's figure shows what its author wrote about, whatever the reader's course. */
  private get authorsRules(): Rules {
    return { ...USUAL_RULES, ...rulesIn(this.config.settings) };
  }

  private rulesUnder({ hasOwnRules }: TreeState): Rules {
    if (hasOwnRules) return USUAL_RULES;
    return this.lab ? course.rules : this.authorsRules;
  }

  private formUnder({ hasOwnRules }: TreeState): string {
    return this.lab && !hasOwnRules ? course.form : DEFAULT_SETTINGS.form;
  }

  question(state = this.state, rules = this.rulesUnder(state)): Question {
    const { text, settings, algorithm, folds } = state;
    return { text, settings, folds, base: { ...rules, algorithm, form: this.formUnder(state) } };
  }

  /** The newest picture. It is of an earlier state while `picture.current` is missing. */
  get view(): TreeView {
    const [shown, whole] = [this.picture.last, this.unabridged.last];
    return (same(whole?.input, shown?.input) ? whole : shown)?.output ?? this.config.view;
  }

  /** The view's picture of a tree, which is empty for a matrix. */
  get tree(): DrawnTree {
    return this.sketch ?? treeIn(this.view);
  }

  get isMatrix(): boolean {
    return this.view.kind === "matrix";
  }

  /** A refusal with no line is of a setting, whose control must then come back within reach. */
  get isGraph(): boolean {
    return this.view.kind === "graph" && this.picture.problem?.line !== 0;
  }

  /** A graph and a tree of wins/visits are edited only in their text. */
  get isOnlyDrawn(): boolean {
    return this.isGraph || this.view.kind === "counts";
  }

  /** Those and a matrix have no search, so no algorithm, code or exam answer. */
  get hasSearch(): boolean {
    return !this.isMatrix && !this.isOnlyDrawn;
  }

  /** The tree in the picture, with every setting that it was searched by. */
  get shown(): TreeDoc {
    return { text: this.picture.last?.input.text ?? "", settings: this.view.settings };
  }

  /** The same, but only once the picture answers the state and can be searched. */
  get solved(): TreeDoc | undefined {
    return this.picture.current && !this.isUnfinished && this.hasSearch ? this.shown : undefined;
  }

  private solvedFor(panel: string): TreeDoc | undefined {
    return this.has(panel) ? this.solved : undefined;
  }

  get whatIfSay(): string | undefined {
    return this.whatIf.current?.say ?? this.whatIf.problem?.message;
  }

  /** The picture is still another tree's, as after a reload, so its nodes are not this one's. */
  get showsAnother(): boolean {
    return this.drawn !== this.store.document && this.shown.text !== this.state.text;
  }

  /** Another tree's picture may stand in for a moment, but not while this one's is not coming. */
  get hasNoPicture(): boolean {
    const isNotComing = !!this.picture.problem || this.solver.state !== "ready";
    return !!this.asked || (this.showsAnother && isNotComing);
  }

  /**
   * The question that takes the picture's place, or else a refusal with ways on. A slip in typing
   * has none to picture, and leaves the last good tree in view.
   */
  get asked(): InputProblem | undefined {
    const { problem } = this.picture;
    if (!problem) return undefined;
    if (problem.isQuestion || this.lacksShape) return problem;
    return problem.offers.some(({ picture }) => picture || this.showsAnother) ? problem : undefined;
  }

  /** A shape or a branching factor that was itself refused must stay within reach. */
  get lacksShape(): boolean {
    const { problem } = this.picture;
    if (!problem || problem instanceof Stopped) return false;
    const { settings } = this.state;
    const isShaped = shapeIn(settings) !== undefined || typeof settings.branching === "number";
    return problem.lacksShape || (isShaped && !problem.line);
  }

  /** What to say in place of a result, where the text has none. */
  get unsolved(): string[] {
    if (!this.state.text.trim()) return ["No tree yet", "type or paste one"];
    return this.hasNoPicture ? ["Not solved"] : ["Not solved", "showing the last good tree"];
  }

  /** The picture of the present state, waited for: only the core can tell a text's own rules. */
  async presentView(): Promise<TreeView> {
    return this.picture.current ?? this.ask("tree.view", this.question());
  }

  get problem(): InputProblem | undefined {
    const { problem, current } = this.picture;
    // Where the summary counts the estimates typed so far, the missing ones are no error.
    const isStuck = current?.kind === "unsearched" && current.summary.length === 1;
    return problem ?? (isStuck ? current.problem : undefined);
  }

  /** An abridged picture stays at its last step until the others have come. */
  get step(): number {
    return isAbridged(this.view) ? this.lastStep : stepAmong(this.state, this.tree.steps);
  }

  get lastStep(): number {
    return this.tree.steps.length - 1;
  }

  get selectedItem(): DrawnItem | undefined {
    const item = this.tree.items.find(({ path }) => path === this.selected);
    // Until an edit's picture arrives, the inspector stays, and so does the focus in it.
    if (item || this.picture.current || this.selected === undefined) this.inspected = item;
    return this.inspected;
  }

  get unknowns(): UnknownsView | null {
    return "unknowns" in this.view ? this.view.unknowns : null;
  }

  /** The settings that the text itself asks for, as far as they are known. */
  get ofText(): Partial<Settings> {
    return this.shown.text === this.state.text ? this.view.defaults : {};
  }

  /** The settings in force. */
  get settings(): Settings {
    const { base, settings } = this.question();
    const fixed = this.picture.current?.settings.scores;
    const given = { ...DEFAULT_SETTINGS, ...base, ...this.ofText, ...settings };
    return { ...given, scores: fixed ?? given.scores };
  }

  /** Whether the tree in the picture still lacks leaves or estimates, and so is not searched. */
  get isUnfinished(): boolean {
    return !("value" in this.view) && this.view.kind !== "counts";
  }

  /** Opening panels leaves nothing to reset. */
  override get isChanged(): boolean {
    return !same(this.state, { ...this.store.initial, panels: this.state.panels });
  }

  override reset(): void {
    this.selected = undefined;
    this.change({ ...this.store.initial, panels: this.state.panels });
  }

  override linkContent(): TreeState {
    const form = this.formUnder(this.state);
    const inForce = form === DEFAULT_SETTINGS.form ? this.ofText : { ...this.ofText, form };
    return linked(this.state, this.rulesUnder(this.state), inForce);
  }

  protected override fromLink(state: TreeState): TreeState {
    const panels = state.panels.filter((panel) => !isEmbedded || EMBEDDED_PANELS.includes(panel));
    return { ...state, panels, hasOwnRules: true };
  }

  protected override changed(how: Change): void {
    if (how === "new" || how === "sample") this.selected = this.sketch = undefined;
    super.changed(how);
  }

  goTo(step: number): void {
    this.change(stepTo(step, this.tree.steps), "view");
    this.unabridged.retry();
  }

  open(text: string, settings: Partial<Settings>, how: "new" | "sample"): void {
    this.change(...opened(text, settings, how));
  }

  /** Text that is typed in a box which only an error had opened keeps the box open. */
  type(text: string, how: Change): void {
    if (!this.has("text")) this.showPanel("text", true);
    this.selected = undefined;
    this.change(...typed(this.state, text, how));
    // On a phone, the question that a paste raises is above the text box.
    const showQuestion = () =>
      this.querySelector(".mm-asking")?.scrollIntoView({ block: "nearest" });
    if (how !== "typing") this.afterUpdate(showQuestion, () => !this.picture.isPending);
  }

  choose(choice: Partial<Settings>): void {
    this.change(...chosen(this.state, choice));
  }

  /** Moving an unknown is like typing: one drag is one step of Undo. */
  slide(choice: Partial<Settings>): void {
    this.change({ settings: { ...this.state.settings, ...choice }, step: null }, "typing");
  }

  /** Set the reader's course, which this tree then follows too. */
  match(choice: Partial<Rules>): void {
    this.chooseCourse(choice, matched(this.state, choice, this.ofText)[0]);
  }

  readAs(offer?: FormatOffer): void {
    this.selected = undefined;
    this.change(...readAs(this.state, offer));
    this.focusReading();
  }

  shape(shape: string): void {
    this.selected = undefined;
    if (this.asked) this.focusReading();
    this.change(...shaped(this.state, shape));
  }

  /** The control that was used is about to go, and the focus must not go with it. */
  focusReading(): void {
    const focus = () =>
      this.querySelector<HTMLElement>(".mm-reading")?.focus({ preventScroll: true });
    focus();
    this.afterUpdate(
      () => document.activeElement === document.body && focus(),
      () => !this.picture.isPending,
    );
  }

  /** A fold changes how many steps there are, so the step is found again in the new picture. */
  toggleFold(item: DrawnItem): void {
    this.inTurn(async () => {
      const { state, picture } = this;
      const [before, folds] = [picture.current, toggleFold(state.folds, item)];
      if (state.step === null || !before) return this.change({ folds }, "view");
      const after = await this.ask("tree.view", this.question({ ...state, folds }));
      if (picture.current !== before) return;
      const step = stepLike(this.tree, this.step, treeIn(after));
      this.change({ folds, ...stepTo(step, treeIn(after).steps) }, "view");
      picture.give(after);
    });
  }

  /** Each edit applies to the tree, and the selection, that the last one left. */
  edit(action: EditAction, argument = "", path?: string): void {
    const { document } = this.store;
    if (action === "value" && (this.sketch || this.solver.state !== "ready"))
      this.sketch = withTyped(this.tree, path ?? this.selected ?? "", argument);
    this.inTurn(async () => {
      if (document === this.store.document)
        await this.applyEdit(action, argument, path ?? this.selected ?? "");
    });
  }

  private async applyEdit(action: EditAction, argument: string, path: string): Promise<void> {
    const { text, settings, base } = this.question();
    if (this.picture.problem && text !== this.shown.text && text !== this.valueEdited) {
      throw new JobError({ message: "The picture is of an earlier text. Mend the text first." });
    }
    const edited = await this.ask("tree.edit", { text, settings, base, path, action, argument });
    const now = this.state;
    // What was typed meanwhile wins, and so does another reading.
    if (now.text !== text || now.settings.format !== settings.format) return;
    let { folds } = now;
    if (["delete", "shift", "order"].includes(action)) {
      folds = keepAbove(folds, action === "order" ? "" : path);
    }
    if (action === "add") folds = { ...folds, [path]: Number.MAX_SAFE_INTEGER };
    if (this.selected === path) this.selected = action === "order" ? undefined : edited.path;
    this.valueEdited = action === "value" ? edited.text : undefined;
    const chosenMeanwhile = now.settings === settings ? {} : withoutFormat(now.settings);
    // Sorting makes another tree, which must not take the place of the reader's own in its draft.
    this.change(
      {
        text: edited.text,
        settings: { ...edited.settings, ...chosenMeanwhile },
        choice: edited.settings.format === settings.format ? now.choice : undefined,
        folds,
        step: null,
      },
      action === "order" ? "sample" : "edit",
    );
    this.afterEdit();
  }

  protected abstract afterEdit(): void;
}

/** The folds that still mean the same after the siblings of the node at `path` have moved. */
function keepAbove(folds: Folds, path: string): Folds {
  const below = path.slice(0, path.lastIndexOf(".") + 1);
  return entriesWhere(folds, (key) => key === "" || !key.startsWith(below));
}

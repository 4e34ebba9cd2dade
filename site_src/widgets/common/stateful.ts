/** A widget whose reader can set things. All that they set is its one `state`. */
import { html, type TemplateResult } from "lit";
import { isEmbedded, storages } from "../site/embedding";
import type { Rules } from "../state/course";
import { type Panelled, type StateKind, withPanel } from "../state/kind";
import { entriesWhere, same } from "../state/plain";
import { type Change, Store } from "../state/store";
import { notice, toggle } from "./controls";
import { COURSE_NOT_SAVED, course } from "./course";
import { LabTools } from "./lab-tools";
import { damagedLink, forgetLink, hasLink, readLink } from "./links";
import { Widget, type WidgetConfig } from "./widget";

const NOT_SAVED =
  "Your browser is not keeping a draft, as its storage is blocked or full. Share or export your work before you leave, or delete some drafts.";
const OUTDATED = ".mm-stale, [data-stale], .mm-waiting";

export abstract class StatefulWidget<
  Config extends WidgetConfig,
  State extends Panelled,
> extends Widget<Config> {
  store!: Store<State>;
  /** Only a lab has links, undo and full screen. */
  lab?: LabTools<State>;
  private isOpeningLink = false;

  /**
   * Make the widget's store; call this once, in `begin`. A lab has drafts. Any other figure returns
   * to its state on a reload until its author changes the fence, or for good if it has a `topic`.
   */
  protected keep(kind: StateKind<State>, initial: State, topic?: string): void {
    const { lab } = this.config;
    const used = lab || topic ? storages : { tab: storages.tab };
    const name = lab ? kind.name : this.nameOnPage(topic ?? this.config.digest);
    this.store = new Store({ ...kind, name }, initial, used, (how) => this.changed(how));
    if (lab) this.lab = new LabTools(this, this.store, () => this.linkContent());
  }

  /** A figure's name in storage. It is numbered within its topic, so a new topic renames none. */
  private nameOnPage(topic: string): string {
    this.dataset.topic = topic;
    const alike = [...document.querySelectorAll(`.mm-widget[data-topic="${topic}"]`)];
    return `figure ${location.pathname.replace(/index\.html$/, "")} ${topic} ${alike.indexOf(this)}`;
  }

  /**
   * Open the link or the stored state, and return whether there is one. Call this in `begin`, after
   * `keep` and after giving the answers that were made at build time.
   */
  protected resume(): boolean {
    const isLinked = !!this.lab && hasLink();
    const isResumed = isLinked || this.store.resume();
    // Until the first answers come, what is on hand is the page's example, which the styles hide.
    if (isResumed) this.dataset.opening = isLinked ? "link" : "answers";
    if (isLinked) this.openLink(true);
    return isResumed;
  }

  protected override updated(): void {
    super.updated();
    const { opening, solver } = this.dataset;
    if (opening !== "answers") return;
    if (solver === "ready" || !this.querySelector(OUTDATED)) delete this.dataset.opening;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.listen(course, "change", () => this.requestUpdate());
    this.listen(window, "hashchange", () => this.lab && hasLink() && this.openLink(false));
  }

  get state(): State {
    return this.store.state;
  }

  get isChanged(): boolean {
    return !same(this.state, this.store.initial);
  }

  change(changes: Partial<State>, how?: Change): void {
    this.store.change(changes, how);
  }

  /** Set the reader's course, with the `changes` that this document takes from it, as one undo step. */
  protected chooseCourse(choice: Partial<Rules>, changes: Partial<State>): void {
    const before = entriesWhere(course.rules, (name) => name in choice);
    const effect = { undo: () => course.choose(before), redo: () => course.choose(choice) };
    const isSaved = course.choose(choice);
    this.store.change(changes, "edit", same(before, choice) ? undefined : effect);
    if (!isSaved) this.notice = COURSE_NOT_SAVED;
  }

  reset(): void {
    this.change(this.store.initial, "edit");
  }

  /** What a link holds: the state, and whatever of the reader's course it rests on. */
  linkContent(): object {
    return this.state;
  }

  /** The state to open for a link's. It must not depend on the course of whoever opens the link. */
  protected fromLink(state: State): State {
    return state;
  }

  has(panel: string): boolean {
    return this.state.panels.includes(panel);
  }

  showPanel(panel: string, on: boolean): void {
    this.change({ panels: withPanel(this.state.panels, panel, on) } as Partial<State>, "view");
  }

  panelToggle(label: string, panel: string): TemplateResult {
    return toggle(label, this.has(panel), (on) => this.showPanel(panel, on));
  }

  /** Called after each change of the state. */
  protected changed(how: Change): void {
    if (this.lab && !isEmbedded && !this.isOpeningLink) forgetLink();
    if (how !== "view" && how !== "reply") this.notice = "";
    this.requestUpdate();
  }

  private openLink(isFirst: boolean): void {
    this.work(async () => {
      try {
        const linked = this.store.parse(await readLink());
        if (!linked) throw damagedLink();
        this.isOpeningLink = true;
        this.notice = "";
        if (isFirst) this.store.start(this.fromLink(linked));
        else this.change(this.fromLink(linked), "sample");
      } catch (error) {
        if (isFirst) this.store.resume();
        throw error;
      } finally {
        this.isOpeningLink = false;
        if (isFirst) this.dataset.opening = "answers";
        // A link's fragment names no element, so the page stays scrolled as the last one was.
        if (!isEmbedded) requestAnimationFrame(() => this.scrollIntoView({ behavior: "instant" }));
      }
    });
  }

  /** What to tell the reader for as long as their work is not saved. */
  protected get saveWarning(): string {
    return this.store.isUnsaved ? NOT_SAVED : "";
  }

  protected override renderNotice(): TemplateResult {
    return html`${notice(this.saveWarning)}${super.renderNotice()}`;
  }
}

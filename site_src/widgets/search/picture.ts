import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { iconButton } from "../common/controls";
import { PageElement } from "../common/element";
import type { Drawing, DrawnItem, DrawnMark } from "../solver/protocol";
import { sendValueUp } from "./backing-up";
import { redraw, showValue } from "./redraw";
import { marksAt } from "./replay";
import { Viewport } from "./viewport";

const SPOKEN_STATES: Record<string, string> = {
  idle: "not searched",
  empty: "empty",
  typed: "not solved yet",
  hidden: "face down",
  editable: "can be edited",
  sure: "always read",
  pruned: "pruned",
  beyond: "past the depth limit",
  best: "on the best line",
  tie: "as good as the best",
  chosen: "chosen",
  now: "being searched",
  wrong: "has a mistake",
  follows: "follows from an earlier mistake",
  unreadable: "not a number",
};

/** What the owner of a picture does with the reader's actions. */
export interface PictureActions {
  /** A click, Enter or Space on a node. `typed` is a first character of a new value. */
  activate?(item: DrawnItem, typed?: string): void;
  select?(item: DrawnItem | undefined): void;
  /** The pointer or the focus has come to a node, or has left the nodes. */
  point?(item: DrawnItem | undefined): void;
  /** Any other key on a node; true if it was used. */
  key?(item: DrawnItem, event: KeyboardEvent): boolean;
}

/** The number of the item whose node or edge holds an element, or else NaN. */
function numberAt(target: EventTarget | null): number {
  const part = (target as Element).closest<SVGGElement>("[data-node], [data-edge]");
  return Number(part?.dataset.node ?? part?.dataset.edge);
}

/** The core's SVG at a step, as a tree that mouse, touch, keyboard and screen reader can walk. */
@customElement("mm-picture")
export class Picture extends PageElement {
  @property({ attribute: false }) drawing!: Drawing;
  @property({ attribute: false }) step = 0;
  @property({ attribute: false }) selected?: string;
  /** The path of the leaf that is being typed. */
  @property({ attribute: false }) current?: string;
  @property({ attribute: false }) actions: PictureActions = {};
  @state() private zoomable = false;
  @state() private overflows = false;
  private viewport?: Viewport;
  private drawn = "";
  private structure = "";
  private nodes: SVGGElement[] = [];
  private edges: (SVGGElement | undefined)[] = [];
  private marks: DrawnMark[] = [];
  /** The number of the node that Tab reaches, and that arrow keys move from. */
  private cursor = 0;
  private resizes = new ResizeObserver(() => this.onResize());
  private wasHidden = false;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  private get canvas(): HTMLElement {
    return this.querySelector(".mm-canvas") as HTMLElement;
  }

  private get noun(): string {
    return this.querySelector(".mm-graph") ? "graph" : "tree";
  }

  protected override render() {
    const zoom = (factor: number) => () => {
      this.viewport?.zoom(factor);
      this.checkRoom();
    };
    const point = ({ target }: Event) => this.actions.point?.(this.drawing.items[numberAt(target)]);
    const leave = () => this.actions.point?.(undefined);
    return html`<div class="mm-scroll" @click=${this.onClick} @keydown=${this.onKey}
        @pointerover=${point} @focusin=${point} @pointerleave=${leave} @focusout=${leave}>
        <div class="mm-canvas"></div></div>
      ${
        this.zoomable
          ? html`<div class="mm-zoom"><span class="mm-hint">${this.overflows ? `Drag the ${this.noun} to see the rest` : ""}</span>
              <div class="mm-group">${iconButton("minus", "Zoom out", zoom(0.8))}
              ${iconButton("plus", "Zoom in", zoom(1.25))}</div></div>`
          : nothing
      }`;
  }

  protected override firstUpdated(): void {
    const box = this.querySelector(".mm-scroll") as HTMLElement;
    this.viewport = new Viewport(box);
    this.resizes.observe(box);
  }

  protected override updated(changed: PropertyValues): void {
    const isNew = changed.has("drawing") && this.draw(changed.get("drawing"));
    if (changed.has("drawing") || changed.has("step")) this.showMarks();
    if (!changed.has("drawing") && changed.get("step") === this.step - 1) this.showBackingUp();
    if (isNew || changed.has("selected")) this.showSelection();
    if (isNew || changed.has("current")) this.showCurrent();
    const running =
      this.nodes[this.numberOf(this.current)] ??
      this.nodes[this.drawing.steps[this.step]?.item ?? -1];
    const wanted = running ?? (isNew ? this.nodes[this.cursor] : undefined);
    // Measuring waits for the frame, which lays the picture out anyway.
    if (wanted && (isNew || changed.has("step") || (changed.has("current") && running))) {
      requestAnimationFrame(() => {
        // In a tree wider than its box, the best move shows too if it fits beside the root.
        const isAtRoot = wanted === this.nodes[0] && !running;
        const other = isAtRoot ? ".best[aria-level='2']" : "[data-node]:is(.cause, .option)";
        this.viewport?.reveal(wanted, this.querySelector(other));
        this.checkRoom();
      });
    }
  }

  /** Scroll to the cursor once a hidden picture shows, as that could not be done out of sight. */
  private onResize(): void {
    const node = this.nodes[this.cursor];
    if (this.wasHidden && node) this.viewport?.reveal(node);
    this.wasHidden = !this.offsetWidth;
    this.checkRoom();
  }

  private checkRoom(): void {
    this.overflows = !!this.viewport?.overflows;
    this.zoomable = this.overflows || !!this.viewport?.isZoomed;
  }

  /** Put the drawing's SVG in place, and return whether it differs from the last. */
  private draw(old?: Drawing): boolean {
    this.marks = [];
    if (this.drawing.svg === this.drawn) return false;
    this.drawn = this.drawing.svg;
    const { canvas } = this;
    const hadFocus = !!canvas.querySelector("svg")?.contains(document.activeElement);
    // The role is set beforehand, as changing it in the page would restyle every shape.
    redraw(canvas, this.drawing.svg.replace('role="img"', 'role="tree"'));
    const svg = canvas.firstElementChild;
    this.style.setProperty("--mm-height", `${svg?.getAttribute("height") ?? 0}px`);
    svg?.setAttribute("aria-label", `Game ${this.noun}. Arrow keys follow the edges.`);
    this.nodes = [...canvas.querySelectorAll<SVGGElement>("[data-node]")];
    this.edges = [];
    for (const edge of canvas.querySelectorAll<SVGGElement>("[data-edge]")) {
      this.edges[numberAt(edge)] = edge;
    }
    this.describeStructure();
    this.viewport?.applyZoom();
    this.cursor = Math.max(0, this.numberOf(this.selected ?? old?.items[this.cursor]?.path));
    this.moveCursor(this.cursor, hadFocus);
    return true;
  }

  /** Give the nodes the roles and levels of an ARIA tree. */
  private describeStructure(): void {
    const { items } = this.drawing;
    const structure = items.map(({ parent, kind, folded }) => [parent, kind, folded]).join();
    if (structure === this.structure && this.nodes[0]?.hasAttribute("role")) return;
    this.structure = structure;
    const levels: number[] = [];
    // Shifted by one, as the root's parent is -1.
    const childCounts: number[] = [];
    const places = items.map(({ parent }, number) => {
      levels[number] = (levels[parent] ?? 0) + 1;
      childCounts[parent + 1] = (childCounts[parent + 1] ?? 0) + 1;
      return childCounts[parent + 1];
    });
    items.forEach(({ parent, folded, kind }, number) => {
      const node = this.nodes[number];
      if (!node) return;
      node.toggleAttribute("data-acts", !!folded || kind === "leaf" || kind === "gap");
      node.setAttribute("role", "treeitem");
      node.setAttribute("aria-level", String(levels[number]));
      node.setAttribute("aria-posinset", String(places[number]));
      node.setAttribute("aria-setsize", String(childCounts[parent + 1]));
      node.ariaExpanded = folded || childCounts[number + 1] ? String(!folded) : null;
    });
  }

  private showMarks(): void {
    const marks = marksAt(this.drawing.steps, this.step);
    marks.forEach((mark, number) => {
      const node = this.nodes[number];
      if (!node || mark === this.marks[number]) return;
      const { state, value = "", note = "", secondNote = "" } = mark;
      const texts = [value, note, secondNote];
      for (const part of [node, this.edges[number]]) {
        if (part?.getAttribute("class") !== state) part?.setAttribute("class", state);
      }
      node.querySelectorAll(".value, .note").forEach((text, place) => {
        if (text.textContent !== texts[place]) showValue(text, texts[place] ?? "");
      });
      const states = state.split(" ").map((name) => SPOKEN_STATES[name]);
      const title = node.firstElementChild;
      const spoken = [title?.getAttribute("data-drawn"), ...texts, ...states]
        .filter(Boolean)
        .join(", ");
      if (title?.textContent !== spoken) title?.replaceChildren(spoken);
    });
    this.marks = marks;
  }

  private showBackingUp(): void {
    const { item = -1, option = -1 } = this.drawing.steps[this.step] ?? {};
    const [child, parent] = [this.nodes[option], this.nodes[item]];
    if (child && parent) sendValueUp(child, parent);
  }

  private showSelection(): void {
    this.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    const number = this.numberOf(this.selected);
    if (number < 0) return;
    this.nodes[number]?.setAttribute("aria-selected", "true");
    this.moveCursor(number, this.nodes.includes(document.activeElement as SVGGElement));
  }

  private showCurrent(): void {
    this.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.nodes[this.numberOf(this.current)]?.setAttribute("aria-current", "true");
  }

  private numberOf(path?: string): number {
    return this.drawing.items.findIndex((item) => item.path === path);
  }

  private moveCursor(number: number, focus: boolean): void {
    const previous = this.nodes[this.cursor];
    const node = this.nodes[number];
    this.cursor = number;
    node?.setAttribute("tabindex", "0");
    if (focus) node?.focus({ preventScroll: true });
    if (previous !== node) previous?.removeAttribute("tabindex");
  }

  private onClick(event: MouseEvent): void {
    const target = event.target as Element;
    if (this.viewport?.dragged || target instanceof HTMLInputElement) return;
    const number = numberAt(target);
    const item = this.drawing.items[number];
    if (item) this.moveCursor(number, true);
    if (item?.kind !== "gap") this.actions.select?.(item);
    if (item) this.actions.activate?.(item);
  }

  private onKey(event: KeyboardEvent): void {
    const item = this.drawing.items[this.cursor];
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!item || event.target instanceof HTMLInputElement || isShortcut) return;
    const next = event.shiftKey ? undefined : this.neighbour(item, event.key);
    if (next !== undefined) {
      const node = this.nodes[next];
      const reached = this.drawing.items[next];
      if (node && reached) {
        this.moveCursor(next, true);
        this.viewport?.reveal(node);
        this.actions.select?.(reached.kind === "gap" ? undefined : reached);
      }
    } else if (!this.actions.key?.(item, event)) {
      const typed = /^[-\d.xyz(]$/.test(event.key) && item.kind === "leaf" ? event.key : undefined;
      if (!typed && event.key !== "Enter" && event.key !== " ") return;
      if (item.kind !== "gap") this.actions.select?.(item);
      this.actions.activate?.(item, typed);
    }
    event.preventDefault();
    event.stopPropagation(); // the theme has one-letter shortcuts of its own
  }

  /** Where an arrow key leads: -1 for nowhere, undefined for another key. */
  private neighbour(item: DrawnItem, key: string): number | undefined {
    const { cursor, nodes } = this;
    const level = nodes[cursor]?.getAttribute("aria-level");
    const isBeside = (node: SVGGElement) => node.getAttribute("aria-level") === level;
    const targets: Record<string, () => number> = {
      ArrowUp: () => item.parent,
      ArrowDown: () => this.drawing.items.findIndex(({ parent }) => parent === cursor),
      ArrowLeft: () => nodes.findLastIndex((node, number) => number < cursor && isBeside(node)),
      ArrowRight: () => nodes.findIndex((node, number) => number > cursor && isBeside(node)),
      Home: () => 0,
    };
    return targets[key]?.();
  }

  /** Lay a text box over a node. `commit` gets any change, and Enter then calls `goOn`. */
  editValue(
    item: DrawnItem,
    typed: string | undefined,
    commit: (text: string) => void,
    label = "Leaf value",
    goOn?: () => void,
  ): void {
    const number = this.drawing.items.indexOf(item);
    const node = this.nodes[number];
    if (!node) return;
    this.moveCursor(number, false);
    this.viewport?.reveal(node);
    const { canvas } = this;
    const shape = node.querySelector(".shape")?.getBoundingClientRect();
    if (!shape) return;
    const origin = canvas.getBoundingClientRect();
    const input = document.createElement("input");
    input.className = "mm-inline";
    input.ariaLabel = label;
    input.enterKeyHint = goOn ? "next" : "done";
    input.autocomplete = input.autocapitalize = "off";
    input.value = typed ?? item.value ?? "";
    if (input.value.startsWith("(")) input.style.width = `${Math.max(96, shape.width + 24)}px`;
    input.style.left = `${shape.left + shape.width / 2 - origin.left}px`;
    input.style.top = `${shape.top + shape.height / 2 - origin.top}px`;
    input.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Escape") input.value = item.value ?? "";
      this.moveCursor(this.cursor, true);
      if (event.key === "Enter") goOn?.();
    };
    input.onblur = () => {
      input.onblur = null;
      input.remove();
      if (input.value.trim() !== (item.value ?? "")) commit(input.value);
    };
    canvas.append(input);
    input.focus({ preventScroll: true });
    if (!typed) input.select();
  }
}

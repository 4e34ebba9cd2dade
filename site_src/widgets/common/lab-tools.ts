/** The controls that every lab has: undo, drafts, sharing and full screen. */
import { html, nothing, type TemplateResult } from "lit";
import { embedCode } from "../site/embedding";
import type { Answer } from "../state/answer";
import type { Panelled } from "../state/kind";
import type { Store } from "../state/store";
import { iconButton, menu, menuItem } from "./controls";
import { DraftList } from "./draft-list";
import { makeLink } from "./links";
import type { Widget } from "./widget";

export class LabTools<State extends Panelled> {
  readonly drafts: DraftList<State>;
  private readonly link: Answer<object, string>;
  private readonly lockedLink: Answer<object, string>;
  private isSharing = false;
  private locksEmbed = false;

  constructor(
    private readonly host: Widget,
    private readonly store: Store<State>,
    linkContent: () => object,
  ) {
    this.drafts = new DraftList(host, store);
    this.link = host.answerTo(
      () => (this.isSharing ? linkContent() : undefined),
      (content) => makeLink(location.href, content),
    );
    this.lockedLink = host.answerTo<object, string>(
      () => (this.isSharing && this.locksEmbed ? { ...linkContent(), locked: true } : undefined),
      (content) => makeLink(location.href, content),
    );
    host.addEventListener("keydown", (event) => this.onKey(event));
  }

  travel(direction: "undo" | "redo"): void {
    if (this.host.isEditing) this.host.inTurn(async () => this.store.travel(direction));
    else this.store.travel(direction);
  }

  private onKey(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const hasOwnUndo = (event.target as Element).matches("input, [contenteditable]");
    if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !hasOwnUndo) {
      event.preventDefault();
      this.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (key === "escape" && this.isFullScreen) {
      this.setFullScreen(false);
    }
  }

  /** Fill the screen, or stop. The styles do the work, as a phone may have no full screen to give. */
  private setFullScreen(on: boolean): void {
    this.host.toggleAttribute("data-full", on);
    this.host.requestUpdate();
    if (on) {
      this.host.onfullscreenchange = () => document.fullscreenElement || this.setFullScreen(false);
      this.host.requestFullscreen?.().catch(() => {});
    } else if (document.fullscreenElement) {
      document.exitFullscreen();
    }
  }

  renderUndo(): TemplateResult {
    const { canUndo, canRedo } = this.store;
    return html`<div class="mm-group mm-undo">
      ${iconButton("undo", "Undo", () => this.travel("undo"), canUndo || this.host.isEditing)}
      ${iconButton("redo", "Redo", () => this.travel("redo"), canRedo)}</div>`;
  }

  /** The way into full screen, or out of it. The way in can be an item of a menu. */
  renderFullScreen(isInMenu = false): TemplateResult {
    if (this.isFullScreen)
      return iconButton("shrink", "Leave full screen", () => this.setFullScreen(false));
    const enter = () => this.setFullScreen(true);
    return isInMenu ? menuItem("Full screen", enter) : iconButton("expand", "Full screen", enter);
  }

  get isFullScreen(): boolean {
    return this.host.hasAttribute("data-full");
  }

  /** The Share menu, with any `exports`. With `canLock`, it offers an embed that is `locked`. */
  renderShare(canLock = false, exports: unknown = nothing): TemplateResult {
    const { current: link = "", problem } = this.link;
    const embedded = this.locksEmbed ? (this.lockedLink.current ?? "") : link;
    const toggled = (isOpen: boolean) => {
      this.isSharing = isOpen;
      this.host.copied = "";
      this.host.requestUpdate();
    };
    const content = problem
      ? html`<p class="mm-error" role="alert">${problem.message}</p>`
      : [
          this.renderCopy("Link", link),
          this.renderCopy("Embed", embedded && embedCode(embedded)),
          canLock ? this.renderLock() : nothing,
        ];
    return menu("Share", [content, exports], toggled);
  }

  private renderLock(): TemplateResult {
    const set = (event: Event) => {
      this.locksEmbed = (event.target as HTMLInputElement).checked;
      this.host.requestUpdate();
    };
    return html`<label class="mm-lock"><input type="checkbox" .checked=${this.locksEmbed} @change=${set}>
      Lock the embed: no Show me, and no other problem</label>`;
  }

  private renderCopy(name: string, text: string): TemplateResult {
    const selectAll = () =>
      this.host.querySelector<HTMLInputElement>(`input[aria-label="${name}"]`)?.select();
    return html`<p class="mm-label">${name}</p><div class="mm-row mm-copy">
      <input readonly aria-label=${name} .value=${text}
        @focus=${(event: Event) => (event.target as HTMLInputElement).select()}>
      ${this.host.copyButton(`Copy ${name.toLowerCase()}`, text, selectAll)}</div>`;
  }
}

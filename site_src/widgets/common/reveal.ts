/** Brings things into view: a reply on the page, or a part of a box that scrolls. */
import { ref } from "lit/directives/ref.js";

/** Scroll a reply into view, unless the reader has scrolled away from `area`, a selector around it. */
export function reveal(reply: Element | null | undefined, area: string): void {
  requestAnimationFrame(() => {
    const box = reply?.closest(area)?.getBoundingClientRect();
    if (box && box.top < innerHeight && box.bottom > 0) reply?.scrollIntoView({ block: "nearest" });
  });
}

/** The part last revealed in each box. It is revealed once, so that the reader can scroll away. */
const revealed = new WeakMap<Element, Element | null>();

/** A directive for a box's tag. It scrolls the box alone: the page must stay where the reader is. */
function revealsPart(selector: string, scrollTo: (part: Element, box: Element) => void) {
  const check = (box: Element) => {
    const part = box.querySelector(selector);
    if (part && part !== revealed.get(box)) scrollTo(part, box);
    revealed.set(box, part);
  };
  return ref((box) => box && requestAnimationFrame(() => check(box)));
}

/** Keeps the running line of a listing, or the present move of a game, in view. */
export const revealsCurrent = () =>
  revealsPart("[aria-current]", (part, box) => {
    const line = part.getBoundingClientRect();
    const { top, bottom, height } = box.getBoundingClientRect();
    if (line.top < top || line.bottom > bottom) box.scrollTop += line.top - top - height / 2;
  });

/** Keeps a normal form's lit cell in view. */
export const revealsLitCell = () =>
  revealsPart(".mm-outcome", (cell, box) => {
    const edges = (part?: Element | null) => (part ?? box).getBoundingClientRect();
    const { left, right, top, bottom } = edges(cell);
    // Headings and margins stick to the box's sides, and cover what scrolls under them.
    const hasMargins = !!box.querySelector("tfoot");
    const free = {
      left: edges(cell.parentElement?.firstElementChild).right,
      right: hasMargins ? edges(cell.parentElement?.lastElementChild).left : edges().right,
      top: edges(box.querySelector("thead")).bottom,
      bottom: hasMargins ? edges(box.querySelector("tfoot")).top : edges().bottom,
    };
    box.scrollLeft += Math.min(left - free.left, Math.max(0, right - free.right));
    box.scrollTop += Math.min(top - free.top, Math.max(0, bottom - free.bottom));
  });

/** Scroll back to a lab whose top has gone off the screen. */
export function comeIntoView(lab: Element): void {
  lab.scrollTop = 0; // in full screen it scrolls by itself
  if (lab.getBoundingClientRect().top < 0) lab.scrollIntoView({ behavior: "instant" });
}

/** The script that every page loads. It defines the widgets, and has the site kept for use offline. */
import "./lesson/question";
import "./lesson/way";
import "./tree/figure";
import { keepOffline } from "./site/offline";

/** The theme announces here each page that it has put in place. */
declare const document$: { subscribe(listener: () => void): void } | undefined;

/** Load the rarer widgets, each only if this page has one. */
function loadWidgets(): void {
  if (document.querySelector("minimax-board")) import("./board/figure");
  if (document.querySelector("minimax-cost")) import("./cost/figure");
  if (document.querySelector("minimax-code")) import("./code/figure");
  if (document.querySelector("minimax-practice")) import("./practice/figure");
  if (document.querySelector("minimax-unfolding")) import("./unfolding/figure");
  if (document.querySelector("minimax-worksheet")) import("./practice/worksheet");
}

loadWidgets();
if (typeof document$ !== "undefined") document$.subscribe(loadWidgets);
keepOffline();

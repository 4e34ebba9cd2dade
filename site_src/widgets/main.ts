import "./board/figure";
import "./tree/figure";
import "./cost/figure";

const ON_DEMAND = {
  "minimax-practice": () => import("./practice/figure"),
  "minimax-worksheet": () => import("./practice/worksheet"),
};

/** Fetch the code of the widgets that only some pages have. Safe to call after each page change. */
export function loadPageWidgets(): void {
  for (const [tag, load] of Object.entries(ON_DEMAND)) if (document.querySelector(tag)) load();
}

loadPageWidgets();

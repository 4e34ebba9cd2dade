// Gives the theme's own parts the accessible names and keyboard access that they lack.
document$.subscribe(() => {
  document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
  document.querySelectorAll(".md-code__nav").forEach((nav, number) => {
    nav.setAttribute("aria-label", `Code block ${number + 1}`);
  });
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, pre > code")) {
    box.tabIndex = 0;
  }
});

// The theme holds on to a few elements of each page that it replaces, and through them to all the
// rest. Taking the old page apart frees that.
let shownParts = [];
document$.subscribe(() => {
  for (const part of shownParts.filter((part) => !part.isConnected)) {
    for (const element of [...part.querySelectorAll("*")]) element.remove();
  }
  shownParts = [
    ...document.querySelectorAll(".md-content, .md-sidebar__inner, .md-tabs, .md-footer"),
  ];
});

// Under each lab, a link to the manual has the anchor that its section had on the lab's own page.
document$.subscribe(() => {
  const link = document.getElementById(location.hash.slice(1));
  if (link?.matches(".mm-manual a")) location.replace(link.href);
});

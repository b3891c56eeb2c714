// Shows one view at a time, and lets the reader search, sort and move by keyboard.
//
// Invariant: the only markup that is parsed here is a view as the templates escaped it. Nothing
// from the address or from the search box ever becomes markup.

/** How many rows of a table are laid out at a time. */
const ROWS_AT_A_TIME = 500;
const SLOTS_IN_A_ROW = 16;

/** @type {Record<string, number | undefined>} */
const SLOT_STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -SLOTS_IN_A_ROW,
  ArrowDown: SLOTS_IN_A_ROW,
};

const overview = /** @type {HTMLElement} */ (document.getElementById("overview"));
const title = document.title;
const collator = new Intl.Collator("en", { numeric: true });

/** The views that were opened, which keep their search and order. @type {Map<Element, HTMLElement>} */
const opened = new Map([[overview, overview]]);
/** Where the reader left the window and the view's table. @type {Map<Element, [number, number]>} */
const scrolled = new Map();
let current = overview;

/** The children of an element, of which only the first matches of a search are in the document. */
class List {
  /**
   * @param {HTMLElement} search
   * @param {Element} parent
   * @param {number} step How many more items to show at a time.
   */
  constructor(search, parent, step) {
    this.parent = parent;
    this.step = step;
    this.items = Array.from(parent.children, (element) => ({ element, words: "" }));
    this.input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
    this.count = /** @type {HTMLElement} */ (search.querySelector("output"));
    this.matches = this.items;

    this.more = document.createElement("button");
    this.more.className = "more";
    this.more.addEventListener("click", () => {
      const first = this.matches[parent.childElementCount];
      this.showMore();
      first?.element.querySelector("a")?.focus();
    });
    search.nextElementSibling?.after(this.more);

    this.input.addEventListener("input", () => this.filter());
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") parent.querySelector("a")?.click();
    });
    this.filter();
  }

  /** Keeps the items that hold every word of the search. */
  filter() {
    const wanted = this.input.value.toLowerCase().split(/\s+/).filter(Boolean);
    this.matches = this.items.filter((item) =>
      wanted.every((word) => {
        item.words ||= wordsOf(item.element);
        return item.words.includes(word);
      }),
    );
    this.count.textContent = `${this.matches.length} of ${this.items.length}`;
    this.parent.replaceChildren();
    this.showMore();
  }

  showMore() {
    const shown = this.parent.childElementCount;
    this.parent.append(...this.matches.slice(shown, shown + this.step).map((it) => it.element));
    const left = this.matches.length - this.parent.childElementCount;
    this.more.textContent = `Show ${Math.min(left, this.step)} more`;
    this.more.hidden = left === 0;
  }

  /**
   * Sorts rows by a column. Blank cells go last either way.
   * @param {number} column
   * @param {boolean} isText
   * @param {1 | -1} direction
   */
  sort(column, isText, direction) {
    const keyed = this.items.map((item) => {
      const text = item.element.children[column]?.textContent?.trim() ?? "";
      return { item, text, number: Number.parseFloat(text) };
    });
    keyed.sort(
      (a, b) =>
        Number(!a.text) - Number(!b.text) ||
        direction * (isText ? collator.compare(a.text, b.text) : a.number - b.number),
    );
    this.items = keyed.map(({ item }) => item);
    this.filter();
  }
}

/**
 * An element's text, with its cells kept apart so that no match spans two.
 * @param {Element} element
 */
function wordsOf(element) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let words = "";
  while (texts.nextNode()) words += ` ${texts.currentNode.nodeValue}`;
  return words.toLowerCase();
}

/**
 * Turns a table's headings into buttons that sort it.
 * @param {HTMLTableElement} table
 * @param {List} list
 */
function makeSortable(table, list) {
  const headings = [...table.querySelectorAll("th")];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const isText = heading.classList.contains("t");
      const ascends = heading.ariaSort ? heading.ariaSort === "descending" : isText;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = ascends ? "ascending" : "descending";
      list.sort(column, isText, ascends ? 1 : -1);
    });
  });
}

/**
 * Connects each search box of a view to the table or list that follows it.
 * @param {HTMLElement} view
 */
function enliven(view) {
  for (const search of view.querySelectorAll("search")) {
    const target = /** @type {HTMLElement} */ (search.nextElementSibling);
    const table = target.querySelector("table");
    if (target.dataset.items) {
      new List(search, target, Number(target.dataset.items));
    } else if (table?.tBodies[0]) {
      makeSortable(table, new List(search, table.tBodies[0], ROWS_AT_A_TIME));
    }
  }
}

/**
 * Where the navigation leads from a record's view back to its table.
 * @param {HTMLElement} view
 */
function tabOf(view) {
  return view.querySelector(".up")?.getAttribute("href");
}

/**
 * Lets each key of a record say what it means when pointed at.
 * @param {HTMLElement} view
 */
function explainKeys(view) {
  const glossary = [...document.querySelectorAll("template")].find(
    (it) => it.dataset.keysOf === tabOf(view),
  );
  const entries = glossary?.content.querySelectorAll("abbr") ?? [];
  const meanings = new Map(Array.from(entries, (it) => [it.textContent, it.title]));
  for (const key of view.querySelectorAll(".cards dt, .flags li")) {
    const meaning = meanings.get(key.textContent);
    if (meaning) key.setAttribute("title", meaning);
  }
}

/**
 * The view whose markup `source` holds as text.
 * @param {Element} source
 */
function viewOf(source) {
  let view = opened.get(source);
  if (!view) {
    view = document.createElement("section");
    view.innerHTML = source.textContent ?? "";
    enliven(view);
    explainKeys(view);
    opened.set(source, view);
  }
  return view;
}

/** Shows the view that the address names, or else the overview. */
function route() {
  const named = document.getElementById(location.hash.slice(1));
  const source = named?.localName === "noscript" ? named : overview;
  const view = viewOf(source);

  scrolled.set(current, [scrollY, current.querySelector(".scroll")?.scrollTop ?? 0]);
  if (view !== current) current.replaceWith(view);
  current = view;

  const tab = tabOf(view) ?? `#${source.id}`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === tab ? "page" : null;
    if (link.ariaCurrent) link.scrollIntoView({ block: "nearest", inline: "center" });
  }
  const heading = view.querySelector("h1");
  document.title = view === overview ? title : `${heading?.textContent} · ${title}`;

  const [page, table] = scrolled.get(view) ?? [0, 0];
  scrollTo(0, page);
  view.querySelector(".scroll")?.scrollTo(0, table);
}

/**
 * The next weapon of a slot map in a direction, past any free slots.
 * @param {Element} slot
 * @param {number} step
 */
function neighbour(slot, step) {
  const slots = [...(slot.parentElement?.children ?? [])];
  for (let at = slots.indexOf(slot) + step; slots[at]; at += step) {
    const next = slots[at];
    if (next instanceof HTMLAnchorElement) return next;
  }
  return undefined;
}

addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  if (event.ctrlKey || event.metaKey || event.altKey || focused instanceof HTMLInputElement) return;
  const step = SLOT_STEPS[event.key];
  const next =
    event.key === "/"
      ? [...current.querySelectorAll("input")].find((input) => input.checkVisibility())
      : step && focused?.matches(".slots a") && neighbour(focused, step);
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

addEventListener("hashchange", () => {
  route();
  // The next Tab then starts in the new view, and a screen reader says its name.
  const heading = current.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
});

history.scrollRestoration = "manual";
enliven(overview);
route();

// Shows the view that the address names, lets the reader search it, and returns to where they were.
//
// The address holds the view and its search, filters and order: `#units?q=kbot&side=ARM`. The
// history entry holds the rest of a `Position`.
//
// Invariant: the only markup that is parsed here is a view as the templates escaped it. Nothing
// from the address or from the search box ever becomes markup.

/** How many rows of a table are laid out at a time. */
const ROWS_AT_A_TIME = 500;

const collator = new Intl.Collator("en", { numeric: true });

/**
 * The words of a text, without case, accents or brackets: `Bulldog (ARMBULL)` has two.
 * @param {string} text
 */
function plain(text) {
  const letters = text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return letters.replace(/[\s(),]+/g, " ").trim();
}

/**
 * An element's pieces of text, kept apart so that no match spans two.
 * @param {Element} element
 */
function textsOf(element) {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (nodes.nextNode()) texts.push(nodes.currentNode.nodeValue ?? "");
  return texts;
}

/** One row or card. Its first child holds its names. */
class Item {
  /** @type {{ names: string[], words: string } | undefined} */
  #text;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * How well it answers a search, from 0 for a name in full; or -1 if it lacks one of the words.
   * @param {string} query
   */
  rank(query) {
    if (!query) return 0;
    this.#text ??= {
      names: textsOf(this.element.firstElementChild ?? this.element).map(plain),
      words: plain(textsOf(this.element).join(" ")),
    };
    const { names, words } = this.#text;
    const [wanted, all] = [query.split(" "), plain(names.join(" "))];
    return [
      all === query || names.includes(query),
      wanted.every((word) => ` ${all} `.includes(` ${word} `)),
      wanted.every((word) => all.includes(word)),
      wanted.every((word) => words.includes(word)),
    ].indexOf(true);
  }
}

/** A list or table under a search box. Only the first of its matches are in the document. */
class List {
  /**
   * @param {HTMLElement} search The controls, which the list or table follows.
   * @param {() => void} changed Called when the reader has used one of them.
   */
  constructor(search, changed) {
    this.search = search;
    this.box = /** @type {HTMLElement} */ (search.nextElementSibling);
    const table = this.box.dataset.items ? null : this.box.querySelector("table");
    this.parent = table?.tBodies[0] ?? this.box;
    this.headings = [...(table?.querySelectorAll("th") ?? [])];
    this.step = Number(this.box.dataset.items ?? ROWS_AT_A_TIME);
    this.items = Array.from(
      this.parent.children,
      (it) => new Item(/** @type {HTMLElement} */ (it)),
    );
    this.matches = this.items.map((item) => ({ item, rank: 0 }));
    this.controls = /** @type {HTMLInputElement[]} */ ([...search.querySelectorAll("[name]")]);

    this.more = document.createElement("button");
    this.more.className = "more";
    this.more.addEventListener("click", () => {
      const first = this.matches[this.parent.childElementCount]?.item.element;
      this.show(this.parent.childElementCount + this.step);
      first?.querySelector("a")?.focus();
    });
    this.box.after(this.more);

    const update = () => {
      this.update(this.step);
      this.box.scrollTop = 0;
      changed();
    };
    search.addEventListener("input", update);
    search.querySelector("input")?.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      const [best] = this.matches.toSorted((a, b) => a.rank - b.rank);
      const link = best?.item.element.querySelector("a");
      if (link) location.hash = link.hash;
    });
    this.headings.forEach((heading, column) => {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      heading.append(button);
      heading.addEventListener("click", () => {
        const ascends = heading.ariaSort
          ? heading.ariaSort === "descending"
          : heading.matches(".t");
        for (const control of this.controls) {
          if (control.name === "sort") control.value = `${ascends ? "" : "-"}${column}`;
        }
        update();
      });
    });
  }

  /**
   * Applies the controls. The best matches come first, unless the reader chose an order.
   * @param {number} count How many of the matches to show.
   */
  update(count) {
    const values = Object.fromEntries(this.controls.map((it) => [it.name, it.value]));
    const { q = "", sort = "", ...filters } = values;
    const tags = Object.entries(filters).flatMap(([name, it]) => (it ? `${name}=${it}` : []));
    const query = plain(q);
    this.matches = this.items
      .filter(({ element }) => tags.every((tag) => element.dataset.tags?.split(" ").includes(tag)))
      .map((item) => ({ item, rank: item.rank(query) }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank);
    this.sort(sort.replace("-", ""), sort.startsWith("-") ? -1 : 1);

    const output = /** @type {HTMLElement} */ (this.search.querySelector("output"));
    output.textContent = `${this.matches.length} of ${this.items.length}`;
    this.parent.replaceChildren();
    this.show(count);
  }

  /**
   * Sorts the matches. Those without a value go last either way.
   * @param {string} by The number of a column, the name of a `data-` attribute, or nothing.
   * @param {1 | -1} direction
   */
  sort(by, direction) {
    const order = direction > 0 ? "ascending" : "descending";
    this.headings.forEach((heading, column) => {
      heading.ariaSort = by === `${column}` ? order : null;
    });
    if (!by) return;
    const isText = by === "0" || this.headings[Number(by)]?.matches(".t");
    const keyed = this.matches.map((match) => {
      const { children, dataset } = match.item.element;
      const text = (children[Number(by)]?.textContent ?? dataset[by] ?? "").trim();
      const number = Number.parseFloat(text);
      return { match, text, number, isBlank: isText ? !text : Number.isNaN(number) };
    });
    keyed.sort(
      (a, b) =>
        Number(a.isBlank) - Number(b.isBlank) ||
        direction * (isText ? collator.compare(a.text, b.text) : a.number - b.number),
    );
    this.matches = keyed.map(({ match }) => match);
  }

  /** @param {number} count */
  show(count) {
    for (const { item } of this.matches.slice(this.parent.childElementCount, count)) {
      this.parent.append(item.element);
    }
    const left = this.matches.length - this.parent.childElementCount;
    this.more.textContent = `Show ${Math.min(left, this.step)} more`;
    this.more.hidden = left === 0;
  }
}

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {List[]} lists
 *
 * @typedef {object} Position
 * @property {number} y How far the window is scrolled.
 * @property {{ count: number, x: number, y: number }[]} lists How much of each list shows.
 * @property {boolean[]} open Whether each section that folds is open.
 * @property {number} focus Which of the elements that can have the focus has it, or -1.
 * @property {boolean} keys Whether keys and stored numbers show.
 */

const overview = /** @type {HTMLElement} */ (document.getElementById("overview"));
const notFound = /** @type {HTMLElement} */ (document.getElementById("not-found"));
const keys = /** @type {HTMLInputElement} */ (document.getElementById("keys"));
const title = document.title;

/** @type {View} */
let current = { element: overview, lists: [] };
/** The address of the current view. The window's own changes a moment before the view does. */
let address = "";
let timer = 0;
/** @type {Map<Element, View>} */
const opened = new Map([[overview, current]]);
/** The last address of each view, for the link back from a record. @type {Map<string, string>} */
const lastAddresses = new Map();

/**
 * The element that holds the view of this name, in any letter case.
 * @param {string} name
 */
function sourceOf(name) {
  const sources = [overview, ...document.querySelectorAll("noscript")];
  /** @param {string} id */
  const folded = (id) => new URLSearchParams(`id=${id}`).get("id")?.toLowerCase();
  const wanted = folded(name || overview.id);
  const exact = sources.find((it) => it.id === name);
  return exact ?? sources.find((it) => folded(it.id) === wanted) ?? notFound;
}

/**
 * The view whose markup `source` holds as text.
 * @param {Element} source
 */
function viewOf(source) {
  let view = opened.get(source);
  if (!view) {
    const element = document.createElement("section");
    element.innerHTML = source.textContent ?? "";
    const lists = Array.from(element.querySelectorAll("search"), (search, index) => {
      return new List(search, () => {
        if (index === 0 && search.parentElement === element) scrollTo(0, 0);
        remember();
      });
    });
    explainKeys(element);
    view = { element, lists };
    opened.set(source, view);
  }
  return view;
}

/**
 * The address of the list that a record's view belongs to.
 * @param {HTMLElement} view
 */
function tabOf(view) {
  return view.querySelector(".up")?.getAttribute("href")?.split("?")[0];
}

/**
 * Lets each key of a record say its name and its meaning when pointed at.
 * @param {HTMLElement} view
 */
function explainKeys(view) {
  const glossary = [...document.querySelectorAll("template")].find(
    (it) => it.dataset.keysOf === tabOf(view),
  );
  const entries = glossary?.content.querySelectorAll("abbr") ?? [];
  const meanings = new Map(Array.from(entries, (it) => [it.textContent, it.title]));
  for (const label of view.querySelectorAll(".cards dt, .flags li")) {
    const key = (label.querySelector("kbd") ?? label).textContent.trim();
    if (meanings.has(key)) label.setAttribute("title", `${key}: ${meanings.get(key)}`);
  }
}

/** Each control of the current view, with its name in the address. */
function controls() {
  return current.lists.flatMap((list, index) =>
    list.controls.map((control) => ({ control, name: `${control.name}${index || ""}` })),
  );
}

function focusable() {
  const selector = "a, button, input, select, summary";
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Writes the state of the current view into its address and its history entry. */
function remember() {
  clearTimeout(timer);
  if (location.hash !== address) return;
  const chosen = controls().filter(({ control }) => control.value);
  const query = new URLSearchParams(chosen.map(({ control, name }) => [name, control.value]));
  const [name = ""] = address.split("?");
  /** @type {Position} */
  const position = {
    y: scrollY,
    lists: current.lists.map(({ parent, box }) => {
      return { count: parent.childElementCount, x: box.scrollLeft, y: box.scrollTop };
    }),
    open: Array.from(current.element.querySelectorAll("details"), (it) => it.open),
    focus: focusable().indexOf(/** @type {HTMLElement} */ (document.activeElement)),
    keys: keys.checked,
  };
  history.replaceState(position, "", query.size ? `${name}?${query}` : name || null);
  address = location.hash;
  lastAddresses.set(name, address);
}

/** Browsers refuse to rewrite history as often as a window scrolls. */
function rememberSoon() {
  clearTimeout(timer);
  timer = window.setTimeout(remember, 100);
}

/** Shows the view that the address names, as the reader left it. */
function route() {
  address = location.hash;
  const [name = "", query] = address.slice(1).split(/\?(.*)/);
  const source = sourceOf(name);
  const view = viewOf(source);
  if (view !== current) current.element.replaceWith(view.element);
  current = view;
  const { element, lists } = view;

  if (source === notFound) element.querySelector("code")?.replaceChildren(address);
  const tab = tabOf(element) ?? `#${source.id}`;
  element.querySelector(".up")?.setAttribute("href", lastAddresses.get(tab) ?? tab);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === tab ? "page" : null;
  }
  const heading = element.querySelector("h1");
  document.title = source === overview ? title : `${heading?.textContent} · ${title}`;

  const values = new URLSearchParams(query);
  for (const { control, name } of controls()) {
    control.value = values.get(name) ?? "";
    // A choice that the filter does not have would leave it blank.
    control.value ||= "";
  }
  /** @type {Position | null} */
  const position = history.state;
  lists.forEach((list, index) => {
    list.update(Math.max(position?.lists[index]?.count ?? 0, list.step));
  });
  element.querySelectorAll("details").forEach((details, index) => {
    details.open = position?.open[index] ?? details.open;
  });
  lists.forEach(({ box }, index) => {
    box.scrollTo(position?.lists[index]?.x ?? 0, position?.lists[index]?.y ?? 0);
  });
  scrollTo(0, position?.y ?? 0);

  // From the heading, the next Tab starts in the view, and a screen reader says its name.
  heading?.setAttribute("tabindex", "-1");
  const start = address ? heading : null;
  (focusable()[position?.focus ?? -1] ?? start)?.focus({ preventScroll: true });
}

/**
 * Carries what is typed on the overview into the search box of the list that it is about.
 * @param {Event} event
 */
function startSearch(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (!input.value || (event instanceof InputEvent && event.isComposing)) return;
  const query = new URLSearchParams({ q: input.value });
  input.value = "";
  remember();
  history.pushState(null, "", `#${input.parentElement?.dataset.leadsTo}?${query}`);
  route();
  current.element.querySelector("input")?.focus();
}

/**
 * The next weapon of a slot map in the direction of an arrow key, past any free slots.
 * @param {Element} slot
 * @param {string} key
 */
function neighbour(slot, key) {
  const map = /** @type {HTMLElement} */ (slot.parentElement);
  const row = getComputedStyle(map).gridTemplateColumns.split(" ").length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[key];
  const slots = [...map.children];
  for (let at = slots.indexOf(slot); step && slots[at]; at += step) {
    const next = slots[at + step];
    if (next instanceof HTMLAnchorElement) return next;
  }
  return undefined;
}

addEventListener("keydown", (event) => {
  const focused = document.activeElement;
  if (event.ctrlKey || event.metaKey || event.altKey || focused?.matches("[type=search]")) return;
  const next =
    event.key === "/"
      ? [...current.element.querySelectorAll("input")].find((input) => input.checkVisibility())
      : focused?.matches(".slots a") && neighbour(focused, event.key);
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

addEventListener("hashchange", route);
addEventListener("click", remember);
addEventListener("beforeunload", remember);
for (const type of ["scroll", "focusin", "toggle"]) addEventListener(type, rememberSoon, true);
for (const type of ["input", "compositionend"]) {
  overview.querySelector("search")?.addEventListener(type, startSearch);
}

history.scrollRestoration = "manual";
keys.checked = history.state?.keys ?? false;
route();

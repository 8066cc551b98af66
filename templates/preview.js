// Keeps the page equal to the server's view. Elements are changed in place, so nothing scrolls.

const WIDTH_STEP = 100, WIDEST = 4000, RETRY_MS = 1000;
const byId = (id) => document.getElementById(id);
const make = (name) => byId(name).content.firstElementChild.cloneNode(true);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const scrolled = new Map();  // By entry.
let shown = null;

function fill(element, texts) {
  for (const [name, text] of Object.entries(texts)) {
    element.querySelector(`.${name}`).textContent = text;
  }
  return element;
}

function resize(parent, count, name) {
  while (parent.children.length > count) parent.lastElementChild.remove();
  while (parent.children.length < count) parent.append(make(name));
  return [...parent.children];
}

// Redraw only what differs: a selection, an open menu and a list's own scrolling then survive.
function ifChanged(element, data, draw) {
  const text = JSON.stringify(data);
  if (element.drawn !== text) draw();
  element.drawn = text;
}

function show(view) {
  const turned = shown?.entry !== view.entry;
  if (turned && shown) scrolled.set(shown.entry, scrollY);
  shown = view;
  showHeader(view);
  resize(byId("panes"), view.languages.length, "pane").forEach((element, index) => {
    showPane(element, view.languages[index]);
  });
  if (turned) scrollTo(0, scrolled.get(view.entry) ?? 0);
}

function showHeader(view) {
  const label = view.choices.find((choice) => choice.id === view.entry)?.label;
  document.title = [label, view.title, "Platebook preview"].filter(Boolean).join(" · ");
  byId("title").textContent = view.title || "Platebook";
  ifChanged(byId("entry"), [view.choices, view.entry], () => showChoices(view));
  const distinct = (notes) => new Set(notes.map((note) => note.place + note.message)).size;
  const errors = distinct(view.languages.flatMap((pane) => pane.errors));
  const findings = distinct(view.languages.flatMap((pane) => pane.findings));
  if (view.activity === "building") showStatus("building", "Building");
  else if (errors) showStatus("error", counted(errors, "error"));
  else if (view.activity === "checking") showStatus("checking", "Checking");
  else if (findings) showStatus("warning", counted(findings, "finding"));
  else showStatus("clean", "No findings");
}

function showStatus(state, text) {
  byId("status").dataset.state = state;
  byId("status").textContent = text;
}

function showChoices(view) {
  const menu = byId("entry");
  menu.replaceChildren();
  for (const { id, label, part } of view.choices) {
    if (part && !(menu.lastChild instanceof HTMLOptGroupElement && menu.lastChild.label === part)) {
      menu.appendChild(document.createElement("optgroup")).label = part;
    }
    (part ? menu.lastChild : menu).append(new Option(label, id, false, id === view.entry));
  }
}

function languageName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code);
  } catch {
    return code;
  }
}

function showPane(element, pane) {
  element.dataset.lang = pane.lang;
  element.classList.toggle("broken", pane.errors.length > 0);
  element.classList.toggle("unchecked", !pane.checked);
  element.querySelector("h2").textContent = languageName(pane.lang);
  const pages = resize(element.querySelector(".pages"), pane.pages.length, "page");
  pages.forEach((page, index) => showPage(page, pane.pages[index], index));
  const errors = element.querySelector(".errors"), list = element.querySelector(".findings");
  ifChanged(errors, pane.errors, () => errors.replaceChildren(...pane.errors.map(errorCard)));
  ifChanged(list, [pane.findings, pages.length], () => {
    for (const page of pages) page.querySelector(".marks").replaceChildren();
    list.replaceChildren(...pane.findings.map((note, index) => finding(note, index + 1, pages)));
  });
}

// The browser keeps the old picture up until the new one has come.
function showPage(element, page, index) {
  const image = element.querySelector("img");
  element.style.aspectRatio = `${page.width} / ${page.height}`;
  const steps = Math.ceil(element.clientWidth * Math.max(devicePixelRatio, 1.5) / WIDTH_STEP);
  const address = `/pages/${page.key}.png?width=${Math.min((steps || 1) * WIDTH_STEP, WIDEST)}`;
  image.alt = `Page ${index + 1}`;
  image.onerror = () => {
    image.alt = `Page ${index + 1} could not be drawn`;
    image.failed = true;
  };
  if (image.failed || image.getAttribute("src") !== address) image.src = address;
  image.failed = false;
}

function errorCard(note) {
  const card = fill(make("error"), { place: note.place, message: note.message, hint: note.hint });
  for (const [number, text] of note.context) {
    const line = card.querySelector("pre").appendChild(make("line"));
    line.textContent = text;
    line.dataset.number = number;
    line.classList.toggle("at-fault", number === note.line);
  }
  return card;
}

function finding(note, number, pages) {
  const { place, message, hint, code } = note;
  const item = fill(make("finding"), { number, place, message, hint, code });
  item.dataset.severity = note.severity;
  const marks = note.highlights.filter((box) => pages[box.page]).map((box) => {
    const mark = fill(make("mark"), { number });
    mark.title = message;
    for (const side of ["left", "top", "width", "height"]) mark.style[side] = `${100 * box[side]}%`;
    mark.onclick = () => item.focus();
    return pages[box.page].querySelector(".marks").appendChild(mark);
  });
  const all = [item, ...marks];
  for (const element of all) {
    element.onmouseenter = () => all.forEach((one) => one.classList.add("lit"));
    element.onmouseleave = () => all.forEach((one) => one.classList.remove("lit"));
  }
  const reveal = () => marks[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
  item.onclick = reveal;
  item.onkeydown = (event) => event.key === "Enter" && reveal();
  return item;
}

async function follow() {
  for (let after = ""; ;) {
    try {
      const view = await (await fetch(`/view?after=${after}`)).json();
      after = view.revision;
      show(view);
    } catch {
      after = "";
      showStatus("stopped", "Not connected");
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

byId("entry").onchange = ({ target }) => {
  fetch(`/pick?entry=${encodeURIComponent(target.value)}`, { method: "POST" });
};
let settling;
addEventListener("resize", () => {
  clearTimeout(settling);
  settling = setTimeout(() => shown && show(shown), 200);
});
follow();

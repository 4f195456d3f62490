// Verdicts, undo and keys. The markup says what each control does:
//   data-key="m"        the keys that press it; a field is focused instead
//   data-post="/group"  sends data-body there, under /api/v1/verdicts, then says data-said and goes to data-then
//   data-with="target"  adds the checked radio button of that name to the body
//   data-undo           undoes the action with this number or, if it is empty, the last one made in this tab
//   data-load           follows the link without a reload; data-preload also fetches it ahead
//   data-step           J and K move among these
//   data-copy           copies the data-text beside it, as its data-markup if it has one

import { forgetPreloaded, go, preload } from "./pages.js";
import { show } from "./passages.js";

const api = `${document.documentElement.dataset.root}/api/v1`;
const [main, toast, help, useKeys] = ["main", "toast", "help", "use-keys"].map((id) => document.getElementById(id));
const noteField = () => main.querySelector("[data-field=note]");
const SHOWN_MS = 5000;
let hiding;

function say(text, { isRefusal = false, isUndoable = false } = {}) {
  document.getElementById("said").textContent = isRefusal ? "" : text;
  document.getElementById("refused").textContent = isRefusal ? text : "";
  toast.classList.toggle("shown", Boolean(text));
  toast.classList.toggle("refusal", isRefusal);
  toast.classList.toggle("undoable", isUndoable);
  clearTimeout(hiding);
  if (text && !isRefusal) hiding = setTimeout(() => say(""), SHOWN_MS);
}

/** The actions that this user made in this tab and on this catalog, each with the page that it was made on. */
const made = {
  get all() {
    return JSON.parse(sessionStorage.getItem(toast.dataset.owner) ?? "[]");
  },
  set all(actions) {
    sessionStorage.setItem(toast.dataset.owner, JSON.stringify(actions.slice(-500)));
  },
};

async function post(path, body) {
  const response = await fetch(`${api}/verdicts${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw Object.assign(new Error(reply.error.message), { status: response.status });
  return reply;
}

/** One thing at a time: a key that is pressed meanwhile would decide a pair that nobody has seen. */
async function alone(work) {
  if (main.ariaBusy) return;
  main.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    say(error.status ? error.message : "The server did not answer. Try again.", { isRefusal: true });
  } finally {
    main.ariaBusy = null;
  }
}

async function keepingNote(address) {
  const note = noteField()?.value ?? "";
  await go(address);
  if (noteField()) noteField().value = note;
}

async function countAgain() {
  if (!main.querySelector("[data-progress]")) return;
  const progress = await (await fetch(`${api}/progress`)).json();
  for (const count of main.querySelectorAll("[data-progress]")) {
    count.textContent = progress[count.dataset.progress].toLocaleString("en");
  }
}

async function decide({ dataset }) {
  const body = { ...JSON.parse(dataset.body), note: noteField()?.value ?? "" };
  if (dataset.with) body[dataset.with] = main.querySelector(`[name=${dataset.with}]:checked`).value;
  let reply;
  try {
    reply = await post(dataset.post, body);
  } catch (error) {
    // Show what someone else has decided or edited meanwhile.
    if (error.status === 409) await keepingNote(location.href);
    throw error;
  }
  made.all = [...made.all, { action: reply.action, url: location.href }];
  const replaced = reply.replaced.map((old) => ` It replaces “${old.verdict}” by ${old.reviewer}.`)[0] ?? "";
  say(dataset.said + replaced, { isUndoable: true });
  await go(dataset.then ?? location.href);
}

async function undo(number) {
  const last = number ? { action: Number(number), url: location.href } : made.all.at(-1);
  if (!last) return say("Nothing has been decided in this tab. Earlier verdicts can be undone in the history.");
  const forget = () => (made.all = made.all.filter(({ action }) => action !== last.action));
  try {
    await post("/undo", { action: last.action });
  } catch (error) {
    if (error.status === 404 || error.status === 409) forget();
    throw error;
  }
  forget();
  forgetPreloaded();
  say(`Undid verdict ${last.action}.`);
  await go(last.url);
}

async function copy(button) {
  const text = button.parentElement.querySelector("[data-text]");
  const pasted = text.dataset.markup ?? text.textContent;
  try {
    await navigator.clipboard.writeText(pasted);
    say("Copied.");
  } catch {
    // Browsers offer no clipboard over plain HTTP, except on loopback.
    text.textContent = pasted;
    getSelection().selectAllChildren(text);
    say("The text is selected for you to copy.");
  }
}

function step(by) {
  const stops = [...main.querySelectorAll("[data-step]")];
  const at = stops.indexOf(document.activeElement);
  const stop = stops[at < 0 ? 0 : at + by];
  stop?.focus();
  if (stop?.closest(".text")) show(stop);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { dataset } = control;
  const moving = (work) => alone(work).then(countAgain).catch(() => {});
  if ("post" in dataset) moving(() => decide(control));
  else if ("undo" in dataset) moving(() => undo(dataset.undo));
  else if ("copy" in dataset) copy(control);
  else if ("help" in dataset) help.showModal();
  else if ("dismiss" in dataset) say("");
  else if ("load" in dataset || "preload" in dataset) {
    event.preventDefault();
    moving(() => ("keepNote" in dataset ? keepingNote(control.href) : go(control.href)));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || help.open) return;
  const { target } = event;
  if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (target === noteField() && ["Enter", "Escape"].includes(event.key)) target.blur();
    return;
  }
  const key = event.key.toLowerCase();
  const own = {
    "?": () => help.showModal(),
    escape: () => say(""),
    j: () => step(1),
    k: () => step(-1),
    z: () => toast.querySelector("[data-undo]").click(),
  }[key];
  const control = main.querySelector(`[data-key~="${CSS.escape(key)}"]`);
  if (!(own || control) || (!useKeys.checked && key !== "?")) return;
  event.preventDefault();
  if (event.repeat && !"jk".includes(key)) return;
  if (own) own();
  else if (control.matches("input")) control.focus();
  else control.click();
});

useKeys.checked = localStorage.getItem("keys") !== "off";
useKeys.addEventListener("change", () => localStorage.setItem("keys", useKeys.checked ? "on" : "off"));
preload();

// Moves from item to item, and only once the server has said that a decision is on the disk.
import * as labels from "./labels.js";
import {$, button, element, number} from "./parts.js";
import * as screening from "./screening.js";

const KINDS = {labels, screening};
const VIEW_KEYS = {read: "l", check: "l", settle: "c", annotate: "a", disputes: "d", text: "f", code: "o", past: "p"};
const FIELD_KEYS = "rn/y";
const GONE = "The server does not answer. If it has stopped, run `corpuscope review` again and open the new address.";
const state = {job: null, queue: "", view: null, busy: false, counts: {}, timer: 0};
const kind = () => KINDS[state.job.kind];
const fill = (id, children) => $(id).replaceChildren(...children.flat().filter(Boolean));

async function ask(path, query = {}, body = undefined) {
  const options = body && {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body)};
  const address = `api/${path}?${new URLSearchParams({job: state.job?.name ?? "", ...query})}`;
  const response = await fetch(address, {...options, signal: AbortSignal.timeout(15000)}).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw Object.assign(new Error(answer?.error ?? GONE), {outdated: response?.status === 409, unknown: !answer, refused: response?.status === 422});
}

function tell(id, text) {
  if ($(id).textContent !== (text ?? "")) $(id).textContent = text ?? "";
  $(id).hidden = !text;
}

function present(view, draft) {
  state.view = view;
  const {item} = view;
  $("past").hidden = $("question").hidden = true;
  $("item").hidden = $("controls").hidden = false;
  fill("item", item ? kind().show(item, state.job) : [element("h2", {tabindex: -1}, kind().nothingLeft(state.queue))]);
  fill("choices", item ? kind().controls(item, {job: state.job, draft, save, skip}) : []);
  const typed = state.typed && shortcut(state.typed.key);
  $("undo").disabled = !view.last;
  const top = document.querySelector(".columns").offsetTop;
  scrollTo(0, matchMedia("(max-width: 52rem)").matches ? top : Math.min(scrollY, top));  // a phone has no room for the header
  $("item").querySelector("h2").focus({preventScroll: true});
  const current = $("current"), box = current?.parentNode;
  if (box) box.scrollTop = current.offsetTop - Math.max(box.clientHeight - current.offsetHeight, 0) / 2;
  if (typed) typed.value = state.typed.text, typed.focus();
  state.typed = null;
  showViews(state.queue);
}

const shortcut = key => [...document.querySelectorAll("[aria-keyshortcuts]")]
  .find(node => node.getAttribute("aria-keyshortcuts") === key && !node.closest("[hidden]"));

// A note that was typed stays with its record, also without a decision.
async function keepNote() {
  const item = state.view?.item, value = item && !$("item").hidden && kind().unsaved?.(item);
  if (value) await write("save", {token: item.token, value, shown: item.value, queue: state.queue}, "Your note");
}

// One thing at a time: a key pressed meanwhile would decide an item that nobody has seen.
async function alone(work) {
  if (state.busy) return;
  state.busy = true;
  document.querySelector("main").ariaBusy = true;
  try {
    await work();
  } catch (error) {
    tell("trouble", error.message);
  } finally {
    state.busy = document.querySelector("main").ariaBusy = false;
    state.typed = null;
    clearTimeout(state.timer);
    state.timer = setTimeout(poll, 60);  // once the next item has been drawn
  }
}

function chooseAfterFailure(error, what) {
  $("failure-title").textContent = error.unknown ? "Perhaps not saved" : "Not saved";
  document.title = $("failure-title").textContent.toUpperCase();
  $("failure-text").textContent = `${what} ${error.unknown ? "may not have been" : "was not"} saved. ${error.message}`;
  $("retry").hidden = error.outdated || error.refused;
  $("failure").showModal();
  return new Promise(resolve => {
    const end = again => () => {
      $("failure").onclose = null;
      $("failure").close();
      document.title = "corpuscope review";
      resolve(again);
    };
    [$("retry").onclick, $("give-up").onclick] = [end(true), end(false)];
    $("failure").onclose = () => $("failure").showModal();  // Escape must not wave it away
  });
}

// Every attempt has the same event, so the server writes it once even if only its answer was lost.
async function write(path, body, what) {
  const event = crypto.randomUUID().replaceAll("-", "");
  for (;;) {
    try {
      return await ask(path, {}, {event, ...body});
    } catch (error) {
      const isSaved = async () => error.unknown && (await ask("saved", {event}).catch(() => null))?.saved;
      if (await isSaved() || await chooseAfterFailure(error, what) || await isSaved()) continue;
      $("said").textContent = `${what} ${error.unknown ? "may not have been" : "was not"} saved.`;
      if (error.outdated) present(await ask("next", {queue: state.queue}));
      return null;
    }
  }
}

const save = value => alone(async () => {
  const {item} = state.view, name = (item.title ?? item.text).replace(/^(.{80}).+/su, "$1…");
  const words = `“${kind().inWords(value)}” for “${name}”`;
  const view = await write("save", {token: item.token, value, shown: item.value, queue: state.queue}, words);
  if (!view) return;
  present(view);
  $("said").textContent = `Saved ${words}`;
});

const undo = () => alone(async () => {
  const {last} = state.view;
  await keepNote();
  const view = await write("undo", {step: last.event, token: last.token}, "The undo");
  if (!view) return;
  present(view, view.item?.value ? undefined : last.value);
  $("said").textContent = `Took back${last.value ? ` “${kind().inWords(last.value)}”` : ""}.`;
});

const open = queue => alone(async () => {
  await keepNote();
  state.queue = queue;
  if (!state.job.question) return present(await ask("next", {queue}));
  $("item").hidden = $("controls").hidden = $("past").hidden = true;
  $("question").hidden = false;
  $("question-text").textContent = state.job.question.text;
  $("question-text").focus();
});

const skip = () => alone(async () => present(await ask("next", {queue: state.queue, skip: state.view.item.token})));

async function answer(yes) {
  try {
    await ask("answer", {}, {yes});
    state.job.question = null;
    open(state.queue);
  } catch (error) {
    $("question-text").textContent = error.message;
  }
}

async function listPast() {
  const words = $("search").value, {rows, decided, most} = await ask("past", {words});
  if (words !== $("search").value) return;
  $("found").textContent = `${rows.length === most ? "The latest " : ""}${rows.filter(row => row.own).length} of your ${number(decided)} decisions` +
    (rows.some(row => !row.own) ? ", and other rows." : ".");
  const revise = token => () => alone(async () => present(await ask("item", {token})));
  fill("rows", rows.map(({token, heading, value}) => element("li", {},
    element("button", {type: "button", click: revise(token)}, element("b", {}, value ? kind().inWords(value) : ""), ` ${heading}`))));
}

const openPast = () => alone(async () => {
  await keepNote();
  $("item").hidden = $("controls").hidden = true;
  $("past").hidden = false;
  $("search").value = "";
  $("search").focus();
  showViews("past");
  await listPast();
});

function showViews(current = state.shown) {
  state.shown = current;
  for (const view of $("views").children) {
    const {queue, title} = view.dataset, left = state.counts[queue];
    view.ariaCurrent = queue === current;
    view.lastChild.textContent = left === undefined ? title : `${title} (${number(left)})`;
    view.hidden = ["settle", "text", "code"].includes(queue) && !left && queue !== current;
  }
}

function showUpdate({state: stage, message}) {
  $("update").disabled = stage === "running";
  tell("updating", {
    running: "The report is being updated. You can go on meanwhile.",
    // The whole ranked list shows what colleagues have decided.
    done: state.job.blind ? "The report was updated. Leave it to whoever leads the review until you have finished reading."
      : `The report was updated: ${message}`,
    failed: `The report could not be updated. Your decisions are saved. ${message}`,
  }[stage]);
}

async function poll() {
  clearTimeout(state.timer);
  const {job} = state;
  let pause = 2000;
  try {
    const status = await ask("status");
    if (job !== state.job) return;
    state.counts = status.counts;
    if ((state.edition ??= status.edition) !== status.edition) await renew(status.edition);
    const item = state.view?.item, isOpen = item?.votes?.length && Array.isArray(item.votes) && !item.value && $("past").hidden;
    if (isOpen && status.current && !state.busy) {  // a colleague may have settled it, or come to agree
      const {item: now} = await ask("item", {token: item.token});
      if (state.view.item === item && (!now || now.value || !now.votes.length)) open(state.queue);
    }
    showViews();
    showUpdate(status.update);
    tell("trouble", status.problem);
    if (JSON.stringify(status) !== state.status) fill("standing", kind().standing(status));
    state.status = JSON.stringify(status);
    if (!status.problem && (!status.current || status.standing?.learned === false)) pause = 250;
    if (!state.view?.item && !state.job.question && state.counts[state.queue] && $("past").hidden) open(state.queue);
  } catch (error) {
    tell("trouble", error.message);
  }
  clearTimeout(state.timer);
  state.timer = setTimeout(poll, pause);
}

// After an update, the classes, lists and protocol may be others.
async function renew(edition) {
  const job = (await ask("jobs")).find(each => each.name === state.job.name);
  if (state.busy || !job) return;
  state.edition = edition;
  if (JSON.stringify(job) === JSON.stringify(state.job)) return;
  choose(jobs[$("jobs").selectedIndex] = job, state.queue in job.queues ? state.queue : undefined);
}

function choose(job, first = Object.keys(job.queues)[0] ?? "") {
  Object.assign(state, {job, counts: {}, status: "", view: null});
  fill("protocol", kind().protocol?.(job) ?? []);
  history.replaceState(null, "", `#${encodeURIComponent(job.name)}`);
  $("person").textContent = job.person && `as ${job.person}`;
  $("said").textContent = "";
  tell("notice", job.notice);
  fill("views", Object.entries({...job.queues, past: "Past decisions"}).map(([queue, title]) => button(
    VIEW_KEYS[queue], title, () => queue === "past" ? openPast() : open(queue), {"data-queue": queue, "data-title": title})));
  open(first);
}

function moveInList(event) {
  const stops = [$("search"), ...$("rows").querySelectorAll("button")];
  const step = {ArrowDown: 1, ArrowUp: -1, Enter: event.target === stops[0] ? 1 : 0}[event.key];
  if (!step) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}

// By as much as the buttons leave in view.
function page(event) {
  event.preventDefault();
  scrollBy(0, (event.shiftKey ? -1 : 1) * Math.max(innerHeight - $("controls").offsetHeight - 48, 48));
}

function press(event) {
  const isField = event.target.matches("input, select"), isButton = event.target.matches("button, a, summary");
  if (event.repeat && isButton) return event.preventDefault();  // a held Enter would click again and again
  if (event.ctrlKey || event.metaKey || event.altKey || $("failure").open) return;
  if (event.key === " " && !(isField || isButton || state.typed)) return page(event);
  if (event.repeat) return;
  if (event.key === "Escape") return $("past").hidden && isField ? event.target.blur() : open(state.queue);
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (state.busy && event.key.length === 1 && (state.typed || FIELD_KEYS.includes(key))) {
    // What is typed during a slow save is the next record's reason or note, and no decision.
    state.typed = state.typed ? {...state.typed, text: state.typed.text + event.key} : {key, text: ""};
    return event.preventDefault();
  }
  if (isField || (event.key === "Enter" && isButton)) return;
  const target = shortcut(key);
  if (!target || state.busy) return;
  event.preventDefault();
  if (target.matches("input")) target.select(), target.focus();
  else target.click();
}

addEventListener("keydown", press);
// The second click of a double click would land on a record that nobody has seen, and Enter on a clicked button too.
addEventListener("click", event => {
  const clicked = event.detail && event.target.closest("#controls button, nav button");
  if (clicked && event.detail > 1) event.stopPropagation();
  if (clicked) clicked.blur();
}, true);
addEventListener("beforeunload", event => (state.busy || (state.view?.item && kind().unsaved?.(state.view.item))) && event.preventDefault());
[$("yes").onclick, $("no").onclick] = [() => answer(true), () => answer(false)];
// A decision in another tab may have made this tab's item old.
addEventListener("focus", () => state.view?.item && !state.view.item.value && $("past").hidden && alone(async () => {
  const {item} = await ask("item", {token: state.view.item.token});
  if (!item || item.value) present(await ask("next", {queue: state.queue}));
}));
$("undo").onclick = undo;
$("past").onkeydown = moveInList;
$("search").oninput = () => listPast().catch(error => tell("trouble", error.message));
$("update").onclick = () => ask("update", {}, {}).then(showUpdate, error => tell("updating", error.message));

const jobs = await ask("jobs").catch(error => tell("trouble", error.message)) ?? [];
fill("jobs", jobs.map(job => element("option", {}, `${job.name} (${job.kind})`)));
$("jobs").selectedIndex = Math.max(jobs.findIndex(job => `#${encodeURIComponent(job.name)}` === location.hash), 0);
$("jobs").onchange = () => state.busy ? $("jobs").selectedIndex = jobs.indexOf(state.job) : choose(jobs[$("jobs").selectedIndex]);
if (jobs.length) choose(jobs[$("jobs").selectedIndex]);

// Moves from item to item, and only once the server has said that a decision is on the disk.
import * as labels from "./labels.js";
import {$, button, element, number} from "./parts.js";
import * as screening from "./screening.js";

const KINDS = {labels, screening};
const VIEW_KEYS = {read: "l", check: "l", settle: "c", annotate: "a", past: "p"};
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
  throw Object.assign(new Error(answer?.error ?? GONE), {outdated: response?.status === 409});
}

function tell(id, text) {
  if ($(id).textContent !== (text ?? "")) $(id).textContent = text ?? "";
  $(id).hidden = !text;
}

function present(view, draft) {
  state.view = view;
  const {item} = view;
  $("past").hidden = true;
  $("item").hidden = $("controls").hidden = false;
  fill("item", item ? kind().show(item) : [element("h2", {tabindex: -1}, kind().nothingLeft(state.queue))]);
  fill("choices", item ? kind().controls(item, {job: state.job, draft, save}) : []);
  $("undo").disabled = !view.last;
  const top = document.querySelector(".columns").offsetTop;
  scrollTo(0, matchMedia("(max-width: 52rem)").matches ? top : Math.min(scrollY, top));  // a phone has no room for the header
  $("item").querySelector("h2").focus({preventScroll: true});
  const current = $("current"), box = current?.parentNode;
  if (box) box.scrollTop = current.offsetTop - Math.max(box.clientHeight - current.offsetHeight, 0) / 2;
  showViews(state.queue);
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
    clearTimeout(state.timer);
    state.timer = setTimeout(poll, 60);  // once the next item has been drawn
  }
}

function chooseAfterFailure(error, what) {
  document.title = "NOT SAVED";
  $("failure-text").textContent = `${what} was not saved. ${error.message}`;
  $("retry").hidden = error.outdated;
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
      if (await chooseAfterFailure(error, what)) continue;
      $("said").textContent = `${what} was not saved.`;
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
  const {last} = state.view, view = await write("undo", {step: last.event, token: last.token}, "The undo");
  if (!view) return;
  present(view, view.item?.value ? undefined : last.value);
  $("said").textContent = `Took back${last.value ? ` “${kind().inWords(last.value)}”` : ""}.`;
});

const open = queue => alone(async () => {
  state.queue = queue;
  present(await ask("next", {queue}));
});

async function listPast() {
  const words = $("search").value, {rows, decided, most} = await ask("past", {words});
  if (words !== $("search").value) return;
  $("found").textContent = `${rows.length === most ? "The latest " : ""}${rows.length} of ${number(decided)} decisions.`;
  const revise = token => () => alone(async () => present(await ask("item", {token})));
  fill("rows", rows.map(({token, heading, value}) => element("li", {},
    element("button", {type: "button", click: revise(token)}, element("b", {}, kind().inWords(value)), ` ${heading}`))));
}

const openPast = () => alone(async () => {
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
    view.hidden = queue === "settle" && !left && queue !== current;
  }
}

function showUpdate({state: stage, message}) {
  $("update").disabled = stage === "running";
  tell("updating", {
    running: "The report is being updated. You can go on meanwhile.",
    done: `The report was updated: ${message}`,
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
    showViews();
    showUpdate(status.update);
    tell("trouble", status.problem);
    if (JSON.stringify(status) !== state.status) fill("standing", kind().standing(status));
    state.status = JSON.stringify(status);
    if (!status.problem && (!status.current || status.standing?.learned === false)) pause = 250;
    if (!state.view?.item && state.counts[state.queue] && $("past").hidden) open(state.queue);
  } catch (error) {
    tell("trouble", error.message);
  }
  clearTimeout(state.timer);
  state.timer = setTimeout(poll, pause);
}

function choose(job) {
  Object.assign(state, {job, counts: {}, status: ""});
  history.replaceState(null, "", `#${encodeURIComponent(job.name)}`);
  $("person").textContent = job.person && `as ${job.person}`;
  $("said").textContent = "";
  tell("notice", job.notice);
  fill("views", Object.entries({...job.queues, past: "Past decisions"}).map(([queue, title]) => button(
    VIEW_KEYS[queue], title, () => queue === "past" ? openPast() : open(queue), {"data-queue": queue, "data-title": title})));
  open(Object.keys(job.queues)[0] ?? "");
}

function moveInList(event) {
  const stops = [$("search"), ...$("rows").querySelectorAll("button")];
  const step = {ArrowDown: 1, ArrowUp: -1, Enter: event.target === stops[0] ? 1 : 0}[event.key];
  if (!step) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("failure").open) return;
  if (event.key === "Escape") return $("past").hidden && event.target.matches("input") ? event.target.blur() : open(state.queue);
  if (event.target.matches("input, select") || (event.key === "Enter" && event.target.matches("button, a"))) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = [...document.querySelectorAll("[aria-keyshortcuts]")]
    .find(node => node.getAttribute("aria-keyshortcuts") === key && !node.closest("[hidden]"));
  if (!target || state.busy) return;
  event.preventDefault();
  if (target.matches("input")) target.select(), target.focus();
  else target.click();
}

addEventListener("keydown", press);
addEventListener("beforeunload", event => state.busy && event.preventDefault());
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

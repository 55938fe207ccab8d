import { placeCall } from "./phone-call.js";

const NEEDS_LINK = "To place a call, open the link that the server printed. It holds a key that changes at each start.";
const NEEDS_SECURE_ORIGIN =
  "Browsers share the microphone only over https or on localhost. Open this page in one of those ways.";
const UNREACHABLE = "The server cannot be reached. Start it, then open the link that it prints.";

const element = (id) => document.getElementById(id);
const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
let call;

function show({ status = "", problem = "" }) {
  element("status").textContent = status;
  element("problem").textContent = problem;
  element("problem").hidden = !problem;
  element("call").textContent = call ? "Hang up" : "Call";
  element("call").classList.toggle("in-call", Boolean(call));
  element("agent").disabled = Boolean(call);
}

function showAgent({ name, languages }) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  element("agent-name").textContent = name;
  element("languages").textContent =
    `Speaks ${new Intl.ListFormat("en").format(languages.map((code) => names.of(code)))}`;
}

function addToTranscript({ speaker, text, cut }) {
  const transcript = element("transcript");
  const following = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 40;
  const label = document.createElement("small");
  label.textContent = speaker === "caller" ? "You" : cut ? "Agent, interrupted" : "Agent";
  const entry = document.createElement("p");
  entry.className = speaker;
  entry.append(label, text);
  transcript.append(entry);
  if (following) transcript.scrollTop = transcript.scrollHeight;
}

function startCall() {
  element("transcript").replaceChildren();
  call = placeCall({
    key,
    agent: element("agent").value,
    onConnected() {
      element("keypad").disabled = false;
      show({ status: "Connected" });
    },
    onTranscript: addToTranscript,
    onEnded(problem) {
      call = undefined;
      if (element("keypad").contains(document.activeElement)) element("call").focus();
      element("keypad").disabled = true;
      show({ status: "Call ended", problem });
    },
  });
  show({ status: "Waiting for the microphone…" });
}

async function load() {
  const response = await fetch("browser/agents", { headers: { authorization: `Bearer ${encodeURIComponent(key)}` } });
  if (!response.ok) return show({ problem: response.status === 403 ? NEEDS_LINK : UNREACHABLE });
  const agents = await response.json();
  element("agent").append(...agents.map(({ name }, position) => new Option(name, position)));
  element("agent").addEventListener("change", ({ target }) => showAgent(agents[target.value]));
  element("choice").hidden = agents.length === 1;
  showAgent(agents[0]);
  if (!isSecureContext) return show({ problem: NEEDS_SECURE_ORIGIN });
  element("call").disabled = false;
  show({ status: "Ready" });
}

element("call").addEventListener("click", () => (call ? call.hangUp() : startCall()));
for (const button of element("keypad").children) {
  button.addEventListener("click", () => call?.press(button.textContent));
}
addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey;
  if (/^[0-9*#]$/.test(event.key) && !event.repeat && !isShortcut) call?.press(event.key);
});
// A new link pasted over the old one differs only in its fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());

load().catch(() => show({ problem: UNREACHABLE }));

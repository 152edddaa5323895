// Wires the inputs to the worker, and its answers to the views.

import type { InputName } from "truedrift";

import { ask } from "./client.js";
import { byId, fill, inputById } from "./dom.js";
import { exampleText } from "./examples.js";
import { joinDocuments, Pane } from "./pane.js";
import type { Problem } from "./protocol.js";
import { Scheduler } from "./scheduler.js";
import type { Question } from "./session.js";
import { DetailView } from "./views/detail.js";
import { startExamples } from "./views/example-bar.js";
import { ObjectList } from "./views/objects.js";
import { hideSuggestion, showSuggestion } from "./views/suggestion.js";
import { startThemeButton } from "./views/theme.js";
import { showProblem, showVerdict, showWaiting } from "./views/verdict.js";

const INPUTS: InputName[] = ["desired", "live", "rules"];
const TYPING_PAUSE_MS = 120;

const report = byId("report");
const namespace = inputById("namespace");
const showSecrets = inputById("show-secrets");

const scheduler = new Scheduler(compare, (busy) => (byId("result").ariaBusy = String(busy)));
const listeners = { onChange: compareSoon, onProblem: fail };
const panes = {
  desired: new Pane("desired", listeners),
  live: new Pane("live", listeners),
  rules: new Pane("rules", listeners),
};
const objects = new ObjectList(() => void inspect());
const detail = new DetailView();

function compareSoon(): void {
  scheduler.request(TYPING_PAUSE_MS);
}

function currentQuestion(): Question {
  return {
    desired: panes.desired.editor.text,
    live: panes.live.editor.text,
    rules: panes.rules.editor.text,
    options: { namespace: namespace.value.trim() || undefined, showSecrets: showSecrets.checked },
  };
}

async function compare(isStale: () => boolean): Promise<void> {
  const question = currentQuestion();
  const missing = (["desired", "live"] as const).filter((input) => !question[input].trim());
  if (missing.length > 0) {
    mark(undefined);
    report.hidden = true;
    showWaiting(missing);
    return;
  }

  const overview = await ask("compare", question);
  if (isStale()) return;
  if (overview.problem) {
    fail(overview.problem);
    return;
  }
  mark(undefined);
  showVerdict(overview.value);
  objects.show(overview.value.objects);
  await inspect();
  if (isStale()) return;

  const drifted = overview.value.objects.some(({ changes }) => changes > 0);
  const suggestion = drifted && (await ask("suggest", question));
  if (isStale()) return;
  if (suggestion && !suggestion.problem && suggestion.value.rules) {
    showSuggestion(suggestion.value, addRules);
  } else {
    hideSuggestion();
  }
}

async function inspect(): Promise<void> {
  const reply = await ask("inspect", objects.pickedIndex);
  if (reply.problem) {
    fail(reply.problem);
    return;
  }
  if (reply.value) detail.show(reply.value);
  report.hidden = !reply.value;
  report.inert = false;
}

function addRules(rules: string): void {
  const { editor } = panes.rules;
  editor.text = joinDocuments([editor.text, rules]);
  editor.scrollToEnd();
  hideSuggestion();
  byId("result").focus();
}

/** The last report stays, greyed out, so that the page does not jump while a line is half typed. */
function fail(problem: Problem): void {
  mark(problem);
  report.inert = true;
  showProblem(problem, () => {
    if (problem.input) panes[problem.input].editor.goTo(problem);
  });
}

function mark(problem: Problem | undefined): void {
  for (const input of INPUTS) panes[input].mark(problem);
}

fill(byId("inputs"), ...INPUTS.map((input) => panes[input].element));
namespace.addEventListener("input", compareSoon);
showSecrets.addEventListener("change", () => {
  // A greyed-out report would go on showing them.
  if (report.inert) report.hidden = true;
  scheduler.request();
});
// A file dropped beside the editors would replace the page, and with it the reader's work.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
startThemeButton();
startExamples((example) => {
  for (const input of INPUTS) {
    panes[input].editor.present(exampleText(example, input), "managedFields");
  }
  hideSuggestion();
  scheduler.request();
});

// Ties the parts of the page to the draft in front, and to its preset.
import { announce, button, byId, element, onClick } from "./dom";
import { Expansion } from "./expansion";
import { download } from "./export";
import { type Draft, sourceOf } from "./keep/draft";
import { Earlier } from "./keep/earlier";
import { explain, Intake } from "./keep/intake";
import { Menu } from "./keep/menu";
import { Shelf } from "./keep/shelf";
import { Manual } from "./manual";
import { Play } from "./play/play";
import { Setup } from "./play/setup";
import { Probe } from "./probe";
import { Settings } from "./settings";
import { SheetView } from "./sheet";
import { Tabs } from "./tabs";
import { Verify } from "./verify";
import { Builder } from "./work/builder";
import { Compiler, messageOf } from "./work/compiler";
import type { Build, Source } from "./work/protocol";
import { showHouseGuide } from "./write/house-guide";
import { Write } from "./write/write";

/** `built` has a preset, and `drawn` has its sheet too. */
type State = "empty" | "working" | "failing" | "built" | "drawn";

/** Where the editor has a column of its own, as in the style sheet. */
const wide = matchMedia("(min-width: 60rem)");

const shelf = new Shelf();
const earlier = new Earlier(shelf);
const errands = new Compiler();
const tabs = new Tabs(byId("views"), "view");
const write = new Write({
  apply,
  losing: () => earlier.keep("text"),
  takesPaste: (text, replacesAll) => intake.takesPaste(text, replacesAll),
  reveal: () => wide.matches || tabs.show("write"),
});
const settings = new Settings(apply);
const sheet = new SheetView();
const play = new Play(shelf, earlier, edit);
const setup = new Setup(errands, {
  edit,
  play: (position) => play.restart(position),
  closed: showView,
});
const verify = new Verify();
const expansion = new Expansion(errands);
const probe = new Probe(errands);
const builder = new Builder({ built, drawn, failed });
const menu = new Menu(shelf, earlier, errands, open);
const intake: Intake = new Intake(shelf, errands, {
  open,
  insert: (text) => write.editors.definition.insert(text),
  showsHouseRules: () => byId("houseRules").offsetParent !== null,
});
new Manual();

/** The preset of the present text. */
let ready: { source: Source; text: string } | undefined;

function apply(changes: Partial<Source>): void {
  shelf.change(changes);
  rebuild();
}

function open(draft: Partial<Draft>): void {
  shelf.open(draft);
  write.tabs.show("definition");
}

/** An edit that the page makes for the user, who may not have the editor in sight. */
function edit(definition: string, message: string): void {
  const editor = write.editors.definition;
  const { definition: before } = shelf.draft;
  editor.rewrite(definition);
  const undo = (): void => {
    if (shelf.draft.definition === definition) editor.rewrite(before);
    else announce("The text has changed since. Use the editor's own undo.");
  };
  announce(message, ["Undo", undo]);
}

function rebuild(): void {
  const source = sourceOf(shelf.draft);
  ready = undefined;
  play.close();
  verify.reset(undefined);
  byId("faulty").hidden = true;
  settings.show(source);
  if (source.definition.trim()) {
    enter("working");
    builder.build(source, shelf.draft.name);
  } else {
    builder.cancel();
    write.show({ definition: [], houseRules: [], isChosen: false });
    write.say("empty", "Waiting for a definition");
    obstruct();
    enter("empty");
  }
}

function built(source: Source, build: Build): void {
  write.show(build);
  if (!build.preset) {
    write.say("failing", "No preset yet");
    obstruct(element("h2", "", "There is no preset until this is fixed"), ...write.errors(build));
    enter("failing");
    return;
  }
  ready = { source, text: build.preset.text };
  write.say("ready", `Preset ready, for the ${build.preset.target} target`);
  settings.showChoice(source, build.preset.target);
  verify.reset(source);
  void expansion.show(source);
  obstruct();
  enter("built");
  showView();
}

function drawn(html: string): void {
  sheet.show(html);
  enter("drawn");
}

function failed(message: string): void {
  const notice = (): HTMLElement =>
    element("div", "finding error", element("p", "", message), button("", rebuild, "Try again"));
  byId("findings").replaceChildren(notice());
  obstruct(notice());
  // If only the sheet failed, the preset can still be played and downloaded.
  if (ready) sheet.clear();
  else write.say("failing", "No preset yet");
  enter(ready ? "drawn" : "failing");
}

function obstruct(...reasons: HTMLElement[]): void {
  byId("obstacle").replaceChildren(...reasons);
}

/** What is left of an earlier preset stays in sight, but cannot be used or copied. */
function enter(state: State): void {
  document.body.dataset.state = state;
  for (const part of document.querySelectorAll<HTMLElement>("[data-needs]")) {
    part.inert = state !== "drawn" && state !== part.dataset.needs;
  }
}

function showView(): void {
  if (wide.matches && tabs.current === "write") tabs.show("see");
  if (tabs.current !== "play" || setup.isOpen) play.pause();
  if (tabs.current === "play" && ready) {
    play.open(ready.source);
    if (setup.isOpen) setup.follow(ready.source);
  }
  if (tabs.current === "probe") void probe.load(shelf.draft.includePath);
}

function showDraft(): void {
  menu.show();
  write.load(shelf.draft);
  sheet.clear();
  setup.reset();
  byId("game").hidden = true;
  rebuild();
}

shelf.onSwitch = () => {
  play.computer.dismiss();
  showDraft();
};
shelf.onList = () => menu.show();
verify.onFault = () => {
  write.say("failing", "Verify has found a fault");
  byId("faulty").hidden = false;
};
tabs.onShow = () => {
  byId("results").scrollTop = 0;
  showView();
};
wide.addEventListener("change", showView);
for (const control of document.querySelectorAll("dialog .close")) {
  control.addEventListener("click", () => control.closest("dialog")?.close());
}
onClick("set-up", () => {
  play.pause();
  if (ready && play.scene) setup.open(ready.source, play.scene);
});
onClick("how-to-source", () =>
  explain("The text that a page shows does not have its Diagram's definition."),
);
onClick("to-verify", () => tabs.show("verify"));
onClick("to-probe", () => tabs.show("probe"));
onClick("download", () => ready && download(`${shelf.draft.name}.preset.txt`, ready.text));

showDraft();
showView();
void menu.followLink();
Promise.all([errands.run("vocabulary"), errands.run("houseGuide")]).then(
  ([vocabulary, houseGuide]) => {
    write.learn(vocabulary);
    showHouseGuide(houseGuide, (example) => shelf.open(example));
  },
  (error) => announce(messageOf(error)),
);

// Ties the parts of the page to the draft in front, and to its preset.
import { button, byId, element, onClick } from "./dom";
import { download } from "./export";
import { sourceOf } from "./keep/draft";
import { Menu } from "./keep/menu";
import { Shelf } from "./keep/shelf";
import { Play } from "./play/play";
import { Probe } from "./probe";
import { Settings } from "./settings";
import { SheetView } from "./sheet";
import { Tabs } from "./tabs";
import { Verify } from "./verify";
import { Builder } from "./work/builder";
import { Compiler } from "./work/compiler";
import type { Build, Source } from "./work/protocol";
import { Write } from "./write/write";

/** `built` has a preset, and `drawn` has its sheet too. */
type State = "empty" | "working" | "failing" | "built" | "drawn";

/** Where the editor has a column of its own, as in the style sheet. */
const wide = matchMedia("(min-width: 60rem)");

const shelf = new Shelf();
const errands = new Compiler();
const tabs = new Tabs(byId("views"), "view");
const write = new Write(apply, () => wide.matches || tabs.show("write"));
const settings = new Settings(apply);
const sheet = new SheetView();
const play = new Play(shelf);
const verify = new Verify();
const probe = new Probe(errands);
const builder = new Builder({ built, drawn, failed });
const wantsHouseRules = (): boolean =>
  write.tabs.current === "houseRules" && byId("houseRules").offsetParent !== null;
const menu = new Menu(shelf, errands, wantsHouseRules, () => write.tabs.show("definition"));

/** The preset of the present text. */
let ready: { source: Source; text: string } | undefined;

function apply(changes: Partial<Source>): void {
  shelf.change(changes);
  rebuild();
}

function rebuild(): void {
  const source = sourceOf(shelf.draft);
  ready = undefined;
  play.close();
  verify.reset(undefined);
  settings.show(source);
  if (source.definition.trim()) {
    enter("working");
    builder.build(source, shelf.draft.name);
  } else {
    builder.cancel();
    write.show(source, { definition: [], houseRules: [] });
    write.say("empty", "Waiting for a definition");
    obstruct();
    enter("empty");
  }
}

function built(source: Source, build: Build): void {
  write.show(source, build);
  if (!build.preset) {
    write.say("failing", "No preset yet");
    obstruct(element("h2", "", "There is no preset until this is fixed"), ...write.errors(build));
    enter("failing");
    return;
  }
  ready = { source, text: build.preset.text };
  write.say("ready", `Preset ready, for the ${build.preset.target} target`);
  verify.reset(source);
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
  if (tabs.current === "play" && ready) play.open(ready.source);
  if (tabs.current === "probe") void probe.load();
}

function showDraft(): void {
  menu.show();
  write.load(shelf.draft);
  sheet.clear();
  byId("game").hidden = true;
  rebuild();
}

shelf.onSwitch = showDraft;
tabs.onShow = () => {
  byId("results").scrollTop = 0;
  showView();
};
wide.addEventListener("change", showView);
onClick("dismiss", () => {
  byId("announcement").hidden = true;
});
onClick("to-probe", () => tabs.show("probe"));
onClick("download", () => ready && download(`${shelf.draft.name}.preset.txt`, ready.text));

showDraft();
showView();
void menu.followLink();

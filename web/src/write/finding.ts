// One finding as the page shows it. Where its help names a flag of the command, it gets a button.
import { button, capitalised, element, phrase } from "../dom";
import type { Finding, Source } from "../work/protocol";

export type Apply = (changes: Partial<Source>) => void;

const REMEDIES: [flag: string, label: string, changes: Partial<Source>][] = [
  ["`--target standalone`", "Use the standalone target", { target: "standalone" }],
  ["`--allow-unenforced`", "Leave it to the players", { allowUnenforced: true }],
];

export function findingBox(finding: Finding, apply: Apply, goTo?: () => void): HTMLElement {
  const { severity, message, help, line } = finding;
  const remedies = REMEDIES.filter(([flag]) => help?.includes(flag)).map(([, label, changes]) =>
    button("small", () => apply(changes), label),
  );
  const place = goTo && line !== null ? [button("small", goTo, `Go to line ${line}`)] : [];
  const actions = [...place, ...remedies];
  return element(
    "div",
    `finding ${severity}`,
    element("p", "", element("b", "", `${capitalised(severity)}: `), ...phrase(message)),
    help !== null && element("p", "help", ...phrase(capitalised(help))),
    actions.length > 0 && element("p", "row", ...actions),
  );
}

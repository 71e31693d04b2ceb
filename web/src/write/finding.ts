// One finding as the page shows it. Where its help names a flag of the command, it gets a button.
import { button, capitalised, element, phrase } from "../dom";
import type { Finding, Source } from "../work/protocol";

export type Apply = (changes: Partial<Source>) => void;

/** A setting to change, or a test to take out of the definition. */
export type Remedy = (change: Partial<Source> | { testAtLine: number }) => void;

const REMEDIES: [flag: string, label: string, changes: Partial<Source>][] = [
  ["`--target standalone`", "Use the standalone target", { target: "standalone" }],
  ["`--allow-unenforced`", "Leave it to the players", { allowUnenforced: true }],
];

export function findingBox(finding: Finding, apply: Remedy, goTo?: () => void): HTMLElement {
  const { severity, message, help, line } = finding;
  const remedies = REMEDIES.filter(([flag]) => help?.includes(flag)).map(([, label, changes]) =>
    button("small", () => apply(changes), label),
  );
  if (finding.code === "failed-test" && line !== null) {
    remedies.push(button("small", () => apply({ testAtLine: line }), "Remove this test"));
  }
  const place = goTo && line !== null ? [button("small", goTo, `Go to line ${line}`)] : [];
  const actions = [...place, ...remedies];
  return element(
    "div",
    `finding ${severity} code-${finding.code}`,
    element("p", "", element("b", "", `${capitalised(severity)}: `), ...phrase(message)),
    help !== null && element("p", "help", ...phrase(capitalised(help))),
    actions.length > 0 && element("p", "row", ...actions),
  );
}

// The examples and the primer above the editor of house rules.
import { button, byId, element, phrase } from "../dom";
import type { Draft } from "../keep/draft";
import type { HouseGuide } from "../work/protocol";

export function showHouseGuide(guide: HouseGuide, open: (draft: Partial<Draft>) => void): void {
  byId("primer").replaceChildren(...guide.primer.map((line) => element("li", "", ...phrase(line))));
  const examples = guide.examples.map(({ title, code, definition }) =>
    button("small", () => open({ name: title, definition, houseRules: code }), title),
  );
  byId("house-examples").replaceChildren(...examples);
}

// Back and Forward. A page that answered a posted form is fetched afresh, never posted again.

const trial = document.querySelector(".table-trial")?.elements;
history.replaceState(trial ? { turn: trial.turn?.value, text: trial.text.value } : history.state, "");

/** The sandbox stores nothing, so its text waits in the page's own entry of the history. */
export function keepInHistory(editor) {
  const turn = editor.draft.field("turn")?.value;
  const kept = history.state;
  if (turn && kept?.turn === turn && kept.text !== editor.text.value) editor.replaceText(kept.text);
  editor.draft.on("checked", ({ text }) => history.replaceState({ turn, text }, ""));
}

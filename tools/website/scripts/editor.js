// CodeMirror, in place of a plain box. It is a script of its own, which only a page with exercises loads.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, temporarilySetTabFocusMode } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The classes that Pygments gives, so that site.css colours both.
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);
// The usual Escape would only drop a selection, and leave Tab trapped.
const TABBING = [{ key: "Tab", run: indentMore, shift: indentLess }, { key: "Escape", run: temporarilySetTabFocusMode }];
const FROM_THE_STORE = Annotation.define();

// A click on the dots selects them, so that typing replaces them.
function selectDots(_, view) {
  const { from, empty } = view.state.selection.main;
  const dots = view.state.doc.toString().indexOf("...", from - 3);
  if (empty && dots >= 0 && dots <= from) view.dispatch({ selection: { anchor: dots, head: dots + 3 } });
}

function makeEditor(plain, { onChange, onCheck, describedBy }) {
  const check = () => (onCheck(), true);
  const view = new EditorView({
    doc: plain.value,
    selection: { anchor: plain.selectionStart, head: plain.selectionEnd },
    extensions: [
      keymap.of([{ key: "Shift-Enter", run: check }, { key: "Mod-Enter", run: check }, ...TABBING, ...defaultKeymap, ...historyKeymap]),
      [history(), pythonLanguage, syntaxHighlighting(COLOURS), bracketMatching(), indentOnInput(), indentUnit.of("    ")],
      EditorView.lineWrapping, // so that on a phone no part of the code is out of sight
      EditorView.contentAttributes.of({ "aria-label": plain.ariaLabel, "aria-describedby": describedBy }),
      EditorView.domEventHandlers({ click: selectDots }),
      EditorView.updateListener.of((update) => update.docChanged && !update.transactions.some((each) => each.annotation(FROM_THE_STORE)) && onChange()),
    ],
  });
  const hadFocus = document.activeElement === plain;
  plain.replaceWith(view.dom);
  if (hadFocus) view.focus();
  return {
    get: () => view.state.doc.toString(),
    set: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: FROM_THE_STORE.of(true) }),
  };
}

document.currentScript.exports = makeEditor;

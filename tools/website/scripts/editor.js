// A text box that indents. A phone has no Tab key, so Enter and Backspace keep the indent too.

const INDENT = "    ";

// Unlike setting the value, this can be undone.
function type(box, text, from = box.selectionStart, to = box.selectionEnd) {
  box.setSelectionRange(from, to);
  if (text || from < to) document.execCommand(text ? "insertText" : "delete", false, text);
}

const lineStart = (box) => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

function shiftLines(box, outwards) {
  const [from, to, selected] = [lineStart(box), box.selectionEnd, box.selectionStart < box.selectionEnd];
  if (!selected && !outwards) return type(box, INDENT);
  const lines = box.value.slice(from, to).split("\n");
  const moved = lines.map((line) => (outwards ? line.replace(/^ {1,4}/, "") : line && INDENT + line)).join("\n");
  type(box, moved, from, to);
  if (selected) box.setSelectionRange(from, from + moved.length);
}

// Long lines wrap, so that on a phone no part of the code is out of sight.
function fitHeight(box) {
  box.rows = box.value.split("\n").length;
  for (let more = 0; more < 40 && box.scrollHeight > box.clientHeight + 1; more++) box.rows += 1;
}

function makeEditor(box, check) {
  addEventListener("resize", () => fitHeight(box));
  let escaped = false; // Tab must have a way out
  box.onkeydown = (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      check();
    } else if (event.key === "Tab" && !escaped) {
      event.preventDefault();
      shiftLines(box, event.shiftKey);
    }
    if (event.key !== "Shift") escaped = event.key === "Escape";
  };
  box.addEventListener("beforeinput", (event) => {
    const before = box.value.slice(lineStart(box), box.selectionStart);
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const text = `\n${before.match(/^ */)[0]}${/^[^#]*:\s*(#.*)?$/.test(before) ? INDENT : ""}`;
      box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
      box.dispatchEvent(new Event("input"));
    } else if (event.inputType === "deleteContentBackward" && /^( {4})+$/.test(before) && box.selectionStart === box.selectionEnd) {
      box.selectionStart -= INDENT.length;
    }
  });
  // A click on the dots selects them, so that typing replaces them.
  box.onclick = () => {
    const dots = box.value.indexOf("...", box.selectionStart - 3);
    if (box.selectionStart === box.selectionEnd && dots >= 0 && dots <= box.selectionStart) box.setSelectionRange(dots, dots + 3);
  };
}

// https://create.roblox.com/docs/reference/engine/classes/ScriptDocument
import { define } from "../define";
import { closeDocument, editorText } from "../ScriptEditorService";

const scriptOf = (document: Node): Node => document.shownScript ?? error("The document is closed", 0);
const linesOf = (document: Node): string[] => editorText(scriptOf(document)).split("\n");

define("ScriptDocument", {
  modelled: {
    GetScript: (document) => scriptOf(document).object,
    GetLineCount: (document) => linesOf(document).size(),
    GetLine: (document, line) => linesOf(document)[(line ?? 1) - 1] ?? error("The line is out of range", 0),
    IsCommandBar: () => false,
    CloseAsync: (document) => {
      closeDocument(document, scriptOf(document));
      return true;
    },
  },
});

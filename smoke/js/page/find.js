// Finds elements by ARIA role and accessible name, in any browser. Runs inside the page.
/* exported findAll, findScope, setValue */

const NATIVE = {
  article: "article",
  banner: "header",
  button: "button, summary, input[type=button], input[type=submit]",
  cell: "td",
  checkbox: "input[type=checkbox]",
  columnheader: "th:not([scope=row])",
  combobox: "select",
  complementary: "aside",
  dialog: "dialog",
  field: "input, select, textarea",
  figure: "figure",
  form: "form",
  group: "fieldset, details",
  heading: "h1, h2, h3, h4, h5, h6",
  img: "img",
  link: "a[href]",
  list: "ul, ol",
  listitem: "li",
  main: "main",
  navigation: "nav",
  option: "option",
  progressbar: "progress",
  radio: "input[type=radio]",
  region: "section",
  row: "tr",
  rowheader: "th[scope=row]",
  searchbox: "input[type=search]",
  spinbutton: "input[type=number]",
  status: "output",
  table: "table",
  textbox: "textarea, input:not([type]), input[type=text], input[type=password]",
};

function tidy(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/** The text that a screen reader would read out for `node`, leaving out the element `except`. */
function spoken(node, except) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node === except || !(node instanceof Element)) return "";
  if (node.matches("[aria-hidden=true], [hidden]")) return "";
  const text = [...node.childNodes].map((child) => spoken(child, except)).join("");
  return getComputedStyle(node).display === "inline" ? text : ` ${text} `;
}

function nameOf(element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/);
  if (ids) return ids.map((id) => spoken(document.getElementById(id) ?? document)).join(" ");
  const given = element.getAttribute("aria-label") ?? element.getAttribute("alt");
  if (given) return given;
  if (element.labels?.length) return [...element.labels].map((it) => spoken(it, element)).join(" ");
  return spoken(element.querySelector(":scope > :is(legend, caption, summary)") ?? element);
}

function isShown(element) {
  // A file field is often hidden behind its label, and an option is inside a closed list.
  const standIns = [element.closest("select"), ...(element.type === "file" ? element.labels : [])];
  return [element, ...standIns].some((it) => it?.checkVisibility({ visibilityProperty: true }));
}

function findAll(root, role, name) {
  const selector = `[role="${role}"]` + (NATIVE[role] ? `, :is(${NATIVE[role]})` : "");
  const named = [...(root?.querySelectorAll(selector) ?? [])]
    .filter((it) => role === "field" || (it.getAttribute("role") ?? role) === role)
    .filter(isShown)
    .map((element) => ({ element, name: tidy(nameOf(element)) }));
  const exact = named.filter((it) => name !== "" && it.name === name);
  return (exact.length ? exact : named.filter((it) => it.name.includes(name))).map((it) => it.element);
}

function findScope(scope) {
  return scope.reduce((root, [role, name]) => findAll(root, role, name)[0], document.body);
}

function setValue(field, value) {
  field.value = value;
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
}

'use strict';

/**
 * What the inspector shows. html.go describes the layout of a section.
 * @type {{editor: string, strings: string[], inspections: number[][], sections: number[][]}}
 */
const data = JSON.parse(byId('data').textContent);
const inspector = byId('inspector');
const rootInput = /** @type {HTMLInputElement} */ (byId('root'));
const titles = ['Declarations', 'References', 'Occurrences', 'Neighbours'];

/** @type {HTMLElement | null} The identifier that the inspector is open on. */
let opened = null;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return document.getElementById(id);
}

/**
 * Appends an element. Text from the repository enters the page only here, as text.
 * @param {Element} parent
 * @param {string} tag
 * @param {string} [text]
 * @param {string} [className]
 * @returns {HTMLElement}
 */
function append(parent, tag, text = '', className = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

/**
 * @param {string} path
 * @returns {string} the path as part of a URL
 */
function encodePath(path) {
  return path.split('/').map(encodeURIComponent).join('/');
}

/** Points each link to a file at the editor, once the checkout's path is known. */
function linkToEditor() {
  const root = rootInput.value.trim().replaceAll('\\', '/').replace(/^\/*/, '/').replace(/\/*$/, '/');
  for (const link of document.querySelectorAll('a[data-path]')) {
    if (rootInput.value.trim() === '') {
      link.removeAttribute('href');
      continue;
    }
    const path = encodePath(root) + link.dataset.path;
    link.href = data.editor.replace('{line}', link.dataset.line).replace('{path}', () => path);
  }
}

/**
 * @param {string} title
 * @param {number[]} flat
 */
function showSection(title, flat) {
  const [certainty, basis, reason] = flat.slice(0, 3).map((i) => data.strings[i]);
  const count = flat.length / 4 - 1;
  const section = append(byId('sections'), 'section');
  const heading = append(section, 'h3', certainty === 'unavailable' ? title : `${title} (${count})`);
  for (const label of [certainty, basis].filter(Boolean)) {
    heading.append(' ');
    append(heading, 'b', label, `badge ${label}`);
  }
  if (reason) append(section, 'p', reason, 'muted');
  if (flat[3]) append(section, 'p', `These are the first ${count}; there are more.`, 'muted');
  const list = append(section, 'ul');
  for (let i = 4; i < flat.length; i += 4) {
    const [path, line, label, text] = [data.strings[flat[i]], flat[i + 1], data.strings[flat[i + 2]], data.strings[flat[i + 3]]];
    const item = append(list, 'li');
    if (label) append(item, 'span', label);
    Object.assign(append(item, 'a', `${path}:${line}`, 'place').dataset, { path: encodePath(path), line });
    if (text) append(item, 'code', text).title = text;
  }
}

/**
 * Makes an identifier the one that the keys act on in its region.
 * @param {HTMLElement} identifier
 */
function choose(identifier) {
  const region = identifier.closest('.code');
  region.querySelector('.current')?.classList.remove('current');
  identifier.classList.add('current');
  identifier.id ||= `identifier${++choose.serial}`;
  region.setAttribute('aria-activedescendant', identifier.id);
}
choose.serial = 0;

/** @param {HTMLElement} identifier */
function inspect(identifier) {
  choose(identifier);
  opened?.classList.remove('open');
  opened = identifier;
  opened.classList.add('open');
  byId('inspected').textContent = identifier.textContent;
  byId('side').textContent = identifier.closest('.del') ? 'looked up at the base' : 'looked up at the head';
  byId('sections').replaceChildren();
  data.inspections[Number(identifier.dataset.i)].forEach((section, i) => showSection(titles[i], data.sections[section]));
  linkToEditor();
  inspector.hidden = false;
  inspector.scrollTop = 0;
  inspector.focus({ preventScroll: true });
}

function closeInspector() {
  if (!opened) return;
  inspector.hidden = true;
  opened.classList.remove('open');
  opened.closest('.code').focus({ preventScroll: true });
  choose(opened);
  opened = null;
}

/**
 * Finds the identifier nearest in column, in the next row that has any.
 * @param {HTMLElement} from
 * @param {'previousElementSibling' | 'nextElementSibling'} direction
 * @returns {HTMLElement | undefined}
 */
function inNextRow(from, direction) {
  /** @type {(other: HTMLElement) => number} */
  const distance = (other) => Math.abs(other.offsetLeft - from.offsetLeft);
  for (let row = from.closest('.row')[direction]; row; row = row[direction]) {
    const found = [...row.querySelectorAll('[data-i]')];
    if (found.length > 0) return found.reduce((best, other) => (distance(other) < distance(best) ? other : best));
  }
  return undefined;
}

/** @param {KeyboardEvent} event */
function onRegionKey(event) {
  const region = /** @type {HTMLElement} */ (event.currentTarget);
  const current = region.querySelector('.current');
  if (!current || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key === 'Enter' || event.key === ' ') {
    event.preventDefault();
    inspect(current);
    return;
  }
  const all = [...region.querySelectorAll('[data-i]')];
  const move = {
    ArrowLeft: () => all[all.indexOf(current) - 1],
    ArrowRight: () => all[all.indexOf(current) + 1],
    ArrowUp: () => inNextRow(current, 'previousElementSibling'),
    ArrowDown: () => inNextRow(current, 'nextElementSibling'),
    Home: () => all[0],
    End: () => all.at(-1),
  }[event.key];
  if (!move) return;
  event.preventDefault();
  const next = move() ?? current;
  choose(next);
  next.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** How long the second click of a double click, which selects a word, may take to come. */
const doubleClickMs = 250;
let pendingClick = 0;

for (const region of document.querySelectorAll('.code')) {
  region.addEventListener('keydown', onRegionKey);
  region.addEventListener('focus', () => {
    const first = region.querySelector('.current') ?? region.querySelector('[data-i]');
    if (first) choose(first);
  });
  region.addEventListener('mousedown', () => clearTimeout(pendingClick));
  region.addEventListener('click', (event) => {
    const identifier = event.target.closest('[data-i]');
    if (!identifier || event.detail > 1 || !getSelection().isCollapsed) return;
    choose(identifier);
    if (event.detail === 0) inspect(identifier); // not from a pointer
    else pendingClick = setTimeout(() => inspect(identifier), doubleClickMs);
  });
}
byId('close').addEventListener('click', closeInspector);
document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape') closeInspector();
});
rootInput.addEventListener('input', linkToEditor);
// The page holds no path of the machine that made it. Its own folder is the best guess at the checkout.
if (location.protocol === 'file:') rootInput.value = decodeURIComponent(location.pathname.replace(/\/[^/]*$/, ''));
linkToEditor();

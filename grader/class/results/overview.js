// Folds each long list after its first few items.
const ITEMS_SHOWN = 6;
for (const list of document.querySelectorAll('ol, ul')) {
  const rest = [...list.children].slice(ITEMS_SHOWN);
  if (rest.length === 0) continue;
  const details = document.createElement('details');
  const summary = document.createElement('summary');
  const more = list.cloneNode();
  summary.textContent = `${rest.length} more`;
  more.start = ITEMS_SHOWN + 1;
  more.append(...rest);
  details.append(summary, more);
  list.after(details);
}

// Sorts a table by the heading that is chosen, with empty cells last.
const order = new Intl.Collator(undefined, {numeric: true});

function sortBy(heading) {
  const body = heading.closest('table').tBodies[0];
  const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const rows = [...body.rows].map(row => {
    const cell = row.cells[heading.cellIndex];
    const text = cell.textContent.trim();
    const isWords = heading.cellIndex === 0 || 'words' in cell.dataset;
    return {row, text, number: isWords ? NaN : parseFloat(text)};
  });
  rows.sort((a, b) => isNaN(a.number) - isNaN(b.number) || !a.text - !b.text ||
    sign * (a.number - b.number || order.compare(a.text, b.text)));
  body.replaceChildren(...rows.map(item => item.row));
}

for (const heading of document.querySelectorAll('.sheet th')) {
  const button = document.createElement('button');
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener('click', () => sortBy(heading));
}

// Filters the marks. A row's data-name has the name in plain letters, so lukasz finds Łukasz, and
// its data-section and data-group have one value to a line.
const rows = [...document.querySelectorAll('.marks tbody tr')];
const search = document.querySelector('.filters input');
const lists = [...document.querySelectorAll('.filters select')];
const plain = text => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const valuesOf = (row, list) => row.dataset[list.name].split('\n').filter(Boolean);

for (const list of lists) {
  const values = [...new Set(rows.flatMap(row => valuesOf(row, list)))].sort(order.compare);
  list.append(...values.map(value => new Option(value, value)));
  list.hidden = values.length === 0;
}

function filter() {
  const words = plain(search.value).split(/\s+/);
  for (const row of rows) {
    const text = plain(`${row.cells[0].textContent} ${row.dataset.name}`);
    row.hidden = !words.every(word => text.includes(word)) ||
      !lists.every(list => !list.value || valuesOf(row, list).includes(list.value));
  }
  const shown = rows.filter(row => !row.hidden).length;
  document.querySelector('output').value = `${shown} of ${rows.length}`;
}

// The choices are kept with the history's entry, so Back from a student's page finds them. A jump
// within the page makes a new entry.
const controls = [search, ...lists];
const remember = () => history.replaceState(controls.map(control => control.value), '');
for (const [index, control] of controls.entries()) {
  control.value = history.state?.[index] ?? '';
  control.addEventListener(control === search ? 'input' : 'change', () => {
    remember();
    filter();
  });
}
addEventListener('hashchange', remember);
filter();

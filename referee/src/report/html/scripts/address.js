// The address holds all that the reader chose, as `#place?filters`, so Back, a reload and a link show the same view.
// A place is a replay or a section. `address.rs` writes such links too.

/** @typedef {{ place: string, filters: URLSearchParams }} Address */

/** The place when no replay is open. */
export const OVERVIEW = "overview";

/** @type {((address: Address) => void)[]} */
const addressListeners = [];

/** @returns {Address} */
export function readAddress(hash = location.hash) {
  const [place, query] = hash.slice(1).split(/\?(.*)/s);
  return { place, filters: new URLSearchParams(query) };
}

/** @param {URLSearchParams | Record<string, string>} pairs */
export function queryOf(pairs) {
  return String(new URLSearchParams(pairs)).replaceAll("%2F", "/");
}

/**
 * Calls `listener` now, and whenever the address may have changed.
 * @param {(address: Address) => void} listener
 */
export function watchAddress(listener) {
  addressListeners.push(listener);
  listener(readAddress());
}

function announceAddress() {
  for (const listener of addressListeners) listener(readAddress());
}
addEventListener("hashchange", announceAddress);
// A browser may change the controls of a page that it comes back to.
addEventListener("pageshow", announceAddress);

/** @param {Address} address */
function hashOf({ place, filters }) {
  return `#${place || OVERVIEW}${filters.size > 0 ? "?" : ""}${queryOf(filters)}`;
}

/**
 * Adds a step that Back undoes.
 * @param {Address} address
 * @param {object} state
 */
export function pushAddress(address, state) {
  history.pushState(state, "", hashOf(address));
  announceAddress();
}

/** @param {Partial<Address>} changes */
export function replaceAddress(changes) {
  history.replaceState(history.state, "", hashOf({ ...readAddress(), ...changes }));
  announceAddress();
}

/**
 * @param {string} name
 * @param {string} value empty for none
 */
export function setFilter(name, value) {
  const { filters } = readAddress();
  if (value) filters.set(name, value);
  else filters.delete(name);
  replaceAddress({ filters });
}

/**
 * Keeps each control of `form` in the address, under its name, and calls `apply` with their values when any changes.
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>) => void} apply
 */
export function bindControls(form, apply) {
  const controls = [...form.elements].filter(
    (control) => control instanceof HTMLInputElement || control instanceof HTMLSelectElement,
  );
  /** @type {(control: Element) => control is HTMLInputElement & { type: "checkbox" }} */
  const isSwitch = (control) => control.matches("[type=checkbox]");
  /** @param {HTMLInputElement | HTMLSelectElement} control */
  const valueOf = (control) => (isSwitch(control) && !control.checked ? "" : control.value);
  for (const control of controls)
    control.addEventListener("input", () => setFilter(control.name, valueOf(control)));
  form.addEventListener("submit", (event) => event.preventDefault());

  let applied = "";
  watchAddress(({ filters }) => {
    for (const control of controls) {
      const value = filters.get(control.name) ?? "";
      if (isSwitch(control)) control.checked = value !== "";
      else if (control.value !== value) control.value = value;
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
    }
    const values = Object.fromEntries(controls.map((control) => [control.name, valueOf(control)]));
    if (JSON.stringify(values) === applied) return;
    applied = JSON.stringify(values);
    apply(values);
  });
}

// What the page says over the canvas. All of it goes in as text, whatever a pack, a program or a URL put there.
// The body's data-state is the one word for it: loading, running, lost, failed, ended or empty.

const panel = document.getElementById('status');
const bar = panel.querySelector('progress');

export const state = () => document.body.dataset.state;

export function showMessage(newState, text) {
    document.body.dataset.state = newState;
    panel.querySelector('p').textContent = text;
    panel.hidden = newState === 'running';
    bar.hidden = newState !== 'loading';
}

export const showCanvas = () => showMessage('running', '');

export const showFailure = (text) => showMessage('failed', text);

/** `total` is NaN if it is not known. */
export function showProgress(bytes, total) {
    const megabytes = (count) => (count / 1e6).toFixed(1);
    showMessage('loading', `Loading: ${megabytes(bytes)}${total ? ` of ${megabytes(total)}` : ''} MB`);
    if (total) bar.value = bytes / total;
    else bar.removeAttribute('value');
}

/** A band at the top, until it is clicked. */
export function showWarning(text) {
    document.getElementById('warning')?.remove();
    const band = Object.assign(document.createElement('p'), { id: 'warning', role: 'alert', textContent: text });
    band.addEventListener('click', () => band.remove());
    document.body.append(band);
}

import { showCanvas, showMessage, state } from './status.js';

export const canvas = document.getElementById('canvas');

export function requireWebGl2() {
    const probe = document.createElement('canvas').getContext('webgl2');
    if (!probe) throw new Error('This needs WebGL 2, which this browser lacks or has turned off.');
    probe.getExtension('WEBGL_lose_context')?.loseContext();
}

/** Calls `change` now, and whenever the window's size or density changes. That is always before the next frame. */
export function watchWindow(change) {
    const watchDensity = () => {
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchDensity, { once: true });
        change();
    };
    addEventListener('resize', change);
    watchDensity();
}

/** Gives the canvas one pixel for each of the display's that it covers. */
export function matchDisplayPixels() {
    const box = canvas.getBoundingClientRect();
    for (const side of ['width', 'height']) {
        const pixels = Math.max(1, Math.round(box[side] * devicePixelRatio));
        if (canvas[side] !== pixels) canvas[side] = pixels;
    }
}

// The renderer recovers by itself, so this only says why nothing is drawn meanwhile.
canvas.addEventListener('webglcontextlost', () => {
    if (state() === 'running') showMessage('lost', 'The browser has reset the graphics. Waiting for them to come back…');
});
canvas.addEventListener('webglcontextrestored', () => {
    if (state() === 'lost') showCanvas();
});

// Keeps the browser from acting on what a player means for the game.
import { canvas } from './canvas.js';
import { state } from './status.js';

const gameKeys = /^(Arrow\w+|Space|Page\w+|Home|End|F[1-9]|F10)$/;

addEventListener('keydown', (event) => {
    const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
    if (state() === 'running' && !isShortcut && gameKeys.test(event.code)) event.preventDefault();
});
canvas.addEventListener('contextmenu', (event) => event.preventDefault());
// The middle button would scroll.
canvas.addEventListener('mousedown', (event) => event.preventDefault());
// In another site's frame, keys come only to a page that has the focus.
canvas.addEventListener('pointerdown', () => canvas.focus());

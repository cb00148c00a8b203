// Loads and runs the game that the body's data attributes name. laige_add_page fills them in.
import { canvas, matchDisplayPixels, requireWebGl2, watchWindow } from './canvas.js';
import { download } from './download.js';
import './game_input.js';
import { keepFiles } from './kept_files.js';
import { instantiate } from './program.js';
import { showCanvas, showFailure, showMessage, state } from './status.js';

const { game, version, wasmSize, dataSize } = document.body.dataset;
const lastErrors = [];

// With the version, no cache can mix the files of two releases.
const fileOf = (ending, size) =>
    ({ url: `${encodeURIComponent(game)}.${ending}?${version}`, name: `${game}.${ending}`, size: Number(size) });

function printErr(line) {
    console.error(line);
    if (lastErrors.push(line) > 8) lastErrors.shift();
}

function onExit(status) {
    if (status === 0) showMessage('ended', 'The game has ended. Reload the page to play again.');
    else showFailure(['The game has stopped.', ...lastErrors].join('\n'));
}

function onCrash(error) {
    printErr(error.message ?? 'It did not catch an exception.');
    onExit(1);
}

async function start() {
    requireWebGl2();
    const [wasm, data] = await download([fileOf('wasm', wasmSize), ...(dataSize ? [fileOf('data', dataSize)] : [])]);
    const module = await instantiate(fileOf('js').url, wasm,
        { noInitialRun: true, getPreloadedPackage: () => data.buffer, printErr, onExit });
    await keepFiles(module.forPage, game);

    const resizeWindow = module.adaptGlfw?.();
    watchWindow(() => {
        matchDisplayPixels();
        resizeWindow?.();
    });
    addEventListener('error', ({ error }) => {
        if (error instanceof WebAssembly.RuntimeError || error instanceof WebAssembly.Exception) onCrash(error);
    });
    // A game that goes on in the browser's loop gives no status, or 0.
    const status = module.forPage.callMain([]);
    if (status) onExit(status);
    if (state() === 'loading') showCanvas();
    canvas.focus();
}

start().catch((error) => (error.message ? showFailure(error.message) : onCrash(error)));

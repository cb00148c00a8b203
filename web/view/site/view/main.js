// Shows the pack that the URL names, or that is dropped on the page.
import { requireWebGl2 } from '../page/canvas.js';
import { download } from '../page/download.js';
import { instantiate } from '../page/program.js';
import { showFailure, showMessage } from '../page/status.js';
import { listenForFiles } from './chosen_files.js';
import { startEngine } from './engine.js';
import { Viewer } from './viewer.js';

const parameters = new URLSearchParams(location.search);
const hasSize = parameters.has('size');

async function startViewer() {
    requireWebGl2();
    const editsUrl = parameters.get('edits');
    // Only the largest program reads YAML.
    const program = editsUrl ? 'view/edits_view' : 'view/pack_view';
    const [wasm, edits] = await download([`${program}.wasm`, editsUrl].filter(Boolean).map((url) => ({ url })));
    const engine = startEngine(await instantiate(`${program}.js`, wasm), parameters);
    if (edits) engine.setEdits(editsUrl, edits);
    const paused = hasSize || parameters.has('tick');
    return { engine, viewer: new Viewer(engine, { size: hasSize && engine.fixedSize(), paused }) };
}

async function loadLightProgram(stop) {
    const [wasm] = await download([{ url: 'view/light_view.wasm' }], stop);
    return instantiate('view/light_view.js', wasm);
}

const starting = startViewer();
let latest = null;

/** `read` gives the pack's bytes. A later pack takes the place of one that is still on its way. */
async function show(name, read) {
    latest?.stop.abort();
    const attempt = (latest = { stop: new AbortController() });
    try {
        const { engine, viewer } = await starting;
        const bytes = attempt === latest && await read(attempt.stop);
        if (attempt !== latest) return;
        if (engine.lacksLight(bytes)) {
            const module = await loadLightProgram((attempt.stop = new AbortController()));
            if (attempt !== latest) return;
            engine.useModule(module);
        }
        document.title = `${name} - laige`;
        try {
            viewer.open(bytes);
        } catch (error) {
            showFailure(`${name} cannot be shown: ${error.message}`);
        }
    } catch (error) {
        if (attempt === latest) showFailure(error.message);
    }
}

document.querySelector('nav').hidden = hasSize;
listenForFiles((file) => show(file.name, async () => new Uint8Array(await file.arrayBuffer())));
const url = parameters.get('pack');
if (url) {
    show(url, async (stop) => (await download([{ url }], stop))[0]);
} else {
    starting.then(() => showMessage('empty', 'Drop a pack here, or name one with ?pack=URL.'),
        (error) => showFailure(error.message));
}

// Times laige and PixiJS on one crowd in headless Chromium. `./dev web bench` runs it.
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {cpus} from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {parseArgs} from 'node:util';

import {chromium} from 'playwright-core';
import {PNG} from 'pngjs';

import {sceneText, sheetPng} from './art.mjs';
import {canvasSize} from './crowd.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
const pixi = path.join(here, 'node_modules/pixi.js');
const subjects = ['laige', 'pixi-container', 'pixi-particles', 'pixi-particles-counted'];
const warmUpFrames = 12;
const framesPerTurn = 10;

const {values: options} = parseArgs({
    options: {
        laige: {type: 'string'},
        chromium: {type: 'string'},
        folder: {type: 'string'},
        sprites: {type: 'string', default: '50000'},
        turns: {type: 'string', default: '3'},
    },
});

function countOf(option) {
    if (!/^[1-9]\d*$/.test(options[option])) throw new Error(`--${option} must be a whole number above 0`);
    return Number(options[option]);
}

function bake() {
    const file = (name) => path.join(options.folder, name);
    mkdirSync(options.folder, {recursive: true});
    writeFileSync(file('sheet.png'), sheetPng());
    writeFileSync(file('crowd.yaml'), sceneText('sheet.png'));
    execFileSync(options.laige, ['bake', file('crowd.yaml'), '-o', file('crowd.bin')]);
}

/** Serves the files of this folder, of the build and of PixiJS side by side. */
async function serve() {
    const types = {'.html': 'text/html', '.mjs': 'text/javascript', '.wasm': 'application/wasm'};
    const server = createServer((request, response) => {
        const name = path.basename(request.url);
        const file = [here, options.folder, path.join(pixi, 'dist')].map((folder) => path.join(folder, name)).find(existsSync);
        response.writeHead(file ? 200 : 404, {'content-type': types[path.extname(name)] ?? 'application/octet-stream'});
        response.end(file && readFileSync(file));
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${server.address().port}`;
}

/** Each subject has a process of its own, so that none collects another's garbage. */
async function open(browser, site, name) {
    const page = await browser.newPage({viewport: canvasSize});
    await page.goto(`${site}/page.html`);
    const module = await page.evaluateHandle('import("./page.mjs")');
    const call = (method, ...rest) => module.evaluate((own, [key, values]) => own[key](...values), [method, rest]);
    const note = await call('start', name, countOf('sprites'));
    await call('drawFrames', warmUpFrames, 'warm-up');
    return {name, page, call, note};
}

/** The main thread's tasks in which `mark` was left. */
function tasksMarked(events, mark) {
    const tasks = events.filter((event) => event.name === 'ThreadControllerImpl::RunTask');
    return events.filter((event) => event.name === 'TimeStamp' && event.args.data.message === mark)
        .map(({pid, tid, ts}) =>
            tasks.find((task) => task.pid === pid && task.tid === tid && task.ts <= ts && ts <= task.ts + task.dur));
}

function medianMs(microseconds) {
    return microseconds.sort((a, b) => a - b)[microseconds.length >> 1] / 1000;
}

async function pictureOf({name, page}) {
    return PNG.sync.read(await page.screenshot({path: path.join(options.folder, `${name}.png`)})).data;
}

/** A subject that drew less would win unfairly. */
async function requireEqualPictures([first, ...others]) {
    const expected = await pictureOf(first);
    if (new Set(new Uint32Array(Uint8Array.from(expected).buffer)).size < 3) throw new Error('laige drew nothing');
    for (const other of others) {
        if (!expected.equals(await pictureOf(other)))
            throw new Error(`${other.name}.png differs from ${first.name}.png in ${options.folder}`);
    }
}

async function measure(browser) {
    const site = await serve();
    const running = [];
    for (const name of subjects) running.push(await open(browser, site, name));
    await browser.startTracing(undefined, {categories: ['toplevel', 'devtools.timeline']});
    for (let turn = 0; turn < countOf('turns'); ++turn) {
        for (const {name, call} of running) await call('drawFrames', framesPerTurn, name);
    }
    const events = JSON.parse(await browser.stopTracing()).traceEvents;
    await requireEqualPictures(running);
    return running.map(({name, note}) => {
        const tasks = tasksMarked(events, name);
        if (tasks.length !== countOf('turns') * framesPerTurn) throw new Error(`the trace lacks frames of ${name}`);
        const [processor, clock] = ['tdur', 'dur'].map((field) => medianMs(tasks.map((task) => task[field])));
        return {name, note, processor, clock};
    });
}

function report(browser, rows) {
    const [own] = rows;
    const {version} = JSON.parse(readFileSync(path.join(pixi, 'package.json')));
    console.log(`${options.sprites} sprites, Chromium ${browser.version()}, PixiJS ${version}, ${cpus()[0].model}.`);
    console.log(`${own.note} All pictures are equal, and are in ${options.folder}.`);
    console.log(`Milliseconds of the main thread, as the median of ${countOf('turns') * framesPerTurn} frames:\n`);
    const line = (name, ...cells) => console.log(name.padEnd(24) + cells.map((cell) => cell.padStart(11)).join(''));
    line('subject', 'processor', 'ratio', 'clock');
    for (const {name, processor, clock} of rows)
        line(name, processor.toFixed(2), `${(processor / own.processor).toFixed(1)}x`, clock.toFixed(2));
}

bake();
const browser = await chromium.launch({
    executablePath: options.chromium,
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
try {
    report(browser, await measure(browser));
} finally {
    await browser.close();
}

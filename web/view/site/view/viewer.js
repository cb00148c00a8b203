// Draws the open pack, and passes the controls on to it.
import { canvas, matchDisplayPixels, watchWindow } from '../page/canvas.js';
import { showCanvas, showFailure, state } from '../page/status.js';
import { listenForGestures } from './gestures.js';
import { drawOutlines, outlines } from './outlines.js';

const picked = document.getElementById('picked');
const pauseButton = document.getElementById('pause');

export class Viewer {
    #engine;
    #paused;
    #frameRequest = 0;
    #lastTime = null;

    /** Without a `size` the canvas fills the window. */
    constructor(engine, { size, paused }) {
        this.#engine = engine;
        this.#pause(paused);
        if (size) [canvas.width, canvas.height] = size;
        watchWindow(() => {
            if (size) [canvas.style.width, canvas.style.height] = size.map((side) => `${side / devicePixelRatio}px`);
            else matchDisplayPixels();
            // At once, since a resized canvas is blank.
            this.#ifRunning(() => this.#draw(0));
        });
        canvas.addEventListener('webglcontextrestored', () => this.#requestFrame());

        const control = (action) => (...values) => this.#ifRunning(() => {
            action(...values);
            this.#requestFrame();
        });
        const togglePause = control(() => this.#pause(!this.#paused));
        const toggleOutlines = control(() => { outlines.hidden = !outlines.hidden; });
        const fit = control(engine.fit);
        const turn = control(engine.turn);
        const cut = control(engine.cut);
        const switchLight = control(() => engine.switchLight());
        const tap = control((x, y) => { picked.textContent = engine.pick(x, y); });
        listenForGestures(canvas, { pan: control(engine.pan), zoom: control(engine.zoom), tap });
        pauseButton.addEventListener('click', togglePause);
        document.getElementById('fit').addEventListener('click', fit);
        document.getElementById('turn').addEventListener('click', () => turn(1));
        document.getElementById('boxes').addEventListener('click', toggleOutlines);
        document.getElementById('light').addEventListener('click', switchLight);
        canvas.addEventListener('keydown', (event) => {
            if (event.code === 'Space') togglePause();
            if (event.code === 'Home') fit();
            if (event.code === 'KeyB') toggleOutlines();
            if (event.code === 'KeyQ') turn(-1);
            if (event.code === 'KeyE') turn(1);
            if (event.code === 'KeyL') switchLight();
            if (event.code === 'PageDown') cut(-1);
            if (event.code === 'PageUp') cut(1);
        });
    }

    open(bytes) {
        picked.textContent = '';
        this.#engine.open(bytes, canvas.width, canvas.height);
        this.#draw(0);
        showCanvas();
        canvas.focus();
        this.#requestFrame();
    }

    #pause(paused) {
        this.#paused = paused;
        this.#lastTime = null;
        pauseButton.textContent = paused ? 'Play' : 'Pause';
    }

    #ifRunning(action) {
        try {
            if (state() === 'running') action();
        } catch (error) {
            showFailure(error.message);
        }
    }

    #draw(seconds) {
        this.#engine.draw(canvas.width, canvas.height, seconds);
        if (!outlines.hidden) drawOutlines(this.#engine.shapeLines());
    }

    #requestFrame() {
        this.#frameRequest ||= requestAnimationFrame((time) => {
            this.#frameRequest = 0;
            this.#ifRunning(() => {
                this.#draw(this.#paused ? 0 : (time - (this.#lastTime ?? time)) / 1000);
                if (this.#paused) return;
                this.#lastTime = time;
                this.#requestFrame();
            });
        });
    }
}

// What every subject draws, in terms that no library has a say in.

export const canvasSize = {width: 1280, height: 720};
export const background = '#203040';

/** The sheet has a row of frames for each kind of walker. They are small, so that software can draw them in time. */
export const sheet = {kinds: 8, frames: 4, ticksPerFrame: 8, width: 8, height: 12, pivotX: 4, pivotY: 12};

/** Pixels along the ground's axes, as in laige's default projection. The world's origin is mid-canvas. */
export const halfTile = {width: 32, height: 16};

/** Walkers who cross the canvas at up to a tile a second, and turn at its edges. The arrays are by walker. */
export class Crowd {
    tick = 0;
    #paths;

    constructor(size) {
        let seed = 1;
        const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
        const cycle = sheet.frames * sheet.ticksPerFrame;
        this.size = size;
        this.x = new Float32Array(size);
        this.y = new Float32Array(size);
        this.kind = Uint8Array.from({length: size}, () => random() * sheet.kinds);
        /** The ticks of its walk that it had played at tick 0. */
        this.phase = Uint8Array.from({length: size}, () => random() * cycle);
        this.#paths = Array.from({length: size}, () => ({
            right: random() * canvasSize.width,
            down: random() * canvasSize.height,
            speedRight: (random() * 2 - 1) * halfTile.width / 60,
            speedDown: (random() * 2 - 1) * halfTile.height / 60,
        }));
    }

    /** Everyone lands on a whole pixel, so that subjects round nothing and their pictures can be equal. */
    step() {
        ++this.tick;
        const pixel = (start, speed, length) => {
            const thereAndBack = Math.abs(start + speed * this.tick) % (2 * length);
            return Math.round(length / 2 - Math.abs(thereAndBack - length));
        };
        this.#paths.forEach((path, index) => {
            const difference = pixel(path.right, path.speedRight, canvasSize.width) / halfTile.width;
            const sum = pixel(path.down, path.speedDown, canvasSize.height) / halfTile.height;
            this.x[index] = (sum + difference) / 2;
            this.y[index] = (sum - difference) / 2;
        });
    }
}

// The crowd in PixiJS. Each subject orders it as laige does: by sixteenths of a tile, and then by index.
import {Assets, Container, Particle, ParticleContainer, Rectangle, Sprite, Texture, WebGLRenderer} from 'pixi.js';

import {background, canvasSize, halfTile, sheet} from './crowd.mjs';

const {frames, ticksPerFrame} = sheet;
const anchor = {x: sheet.pivotX / sheet.width, y: sheet.pivotY / sheet.height};
const rightPerTile = halfTile.width;
const downPerTile = halfTile.height;
const middleRight = canvasSize.width / 2;
const middleDown = canvasSize.height / 2;

async function start(canvas) {
    const renderer = new WebGLRenderer();
    await renderer.init({canvas, ...canvasSize, background, antialias: false});
    const {source} = await Assets.load({src: 'sheet.png', data: {scaleMode: 'nearest'}});
    const textures = Array.from({length: sheet.kinds * frames}, (_, index) => new Texture({
        source,
        frame: new Rectangle(
            index % frames * sheet.width, Math.floor(index / frames) * sheet.height, sheet.width, sheet.height),
    }));
    return {renderer, textures};
}

const rightOf = (crowd, index) => (crowd.x[index] - crowd.y[index]) * rightPerTile + middleRight;
const downOf = (crowd, index) => (crowd.x[index] + crowd.y[index]) * downPerTile + middleDown;
const rowOf = (crowd, index) => downOf(crowd, index) | 0;
const depthOf = (crowd, index) => rowOf(crowd, index) * crowd.size + index;
const frameOf = (crowd, index) =>
    crowd.kind[index] * frames + ((crowd.tick + crowd.phase[index]) / ticksPerFrame | 0) % frames;

/** Sprites in an ordinary container, which sorts them by `zIndex`. */
export async function pixiContainer(canvas, crowd) {
    const {renderer, textures} = await start(canvas);
    const stage = new Container({sortableChildren: true, eventMode: 'none'});
    const sprites = Array.from({length: crowd.size}, () => stage.addChild(new Sprite({texture: textures[0], anchor})));
    return {
        draw() {
            for (let index = 0; index < sprites.length; ++index) {
                const sprite = sprites[index];
                sprite.position.set(rightOf(crowd, index), downOf(crowd, index));
                sprite.zIndex = depthOf(crowd, index);
                sprite.texture = textures[frameOf(crowd, index)];
            }
            renderer.render(stage);
        },
    };
}

/** All frames have one size, so only positions and texture coordinates are sent again. */
function particleStage(crowd, texture) {
    const particles =
        Array.from({length: crowd.size}, () => new Particle({texture, anchorX: anchor.x, anchorY: anchor.y}));
    const stage = new ParticleContainer({texture, dynamicProperties: {position: true, uvs: true}});
    for (const particle of particles) stage.addParticle(particle);
    return {stage, particles};
}

function pose(particle, crowd, index, textures) {
    particle.x = rightOf(crowd, index);
    particle.y = downOf(crowd, index);
    particle.texture = textures[frameOf(crowd, index)];
}

/** A particle container does not sort, so the game sorts its array, which the last frame left nearly in order. */
export async function pixiParticles(canvas, crowd) {
    const {renderer, textures} = await start(canvas);
    const {stage, particles} = particleStage(crowd, textures[0]);
    return {
        draw() {
            for (let index = 0; index < particles.length; ++index) {
                pose(particles[index], crowd, index, textures);
                particles[index].depth = depthOf(crowd, index);
            }
            stage.particleChildren.sort((a, b) => a.depth - b.depth);
            renderer.render(stage);
        },
    };
}

/** The same, for a game that writes a counting sort of its own and deals the walkers out to the particles in order. */
export async function pixiParticlesCounted(canvas, crowd) {
    const {renderer, textures} = await start(canvas);
    const {stage, particles} = particleStage(crowd, textures[0]);
    const next = new Uint32Array(canvasSize.height + 2);
    const order = new Uint32Array(crowd.size);
    return {
        draw() {
            next.fill(0);
            for (let index = 0; index < order.length; ++index) ++next[rowOf(crowd, index) + 1];
            for (let row = 1; row < next.length; ++row) next[row] += next[row - 1];
            for (let index = 0; index < order.length; ++index) order[next[rowOf(crowd, index)]++] = index;
            for (let place = 0; place < order.length; ++place) pose(particles[place], crowd, order[place], textures);
            renderer.render(stage);
        },
    };
}

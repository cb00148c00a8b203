// Runs one subject in page.html.
import {canvasSize, Crowd} from './crowd.mjs';
import {laige} from './laige_subject.mjs';
import {pixiContainer, pixiParticles, pixiParticlesCounted} from './pixi_subjects.mjs';

const subjects = {
    'laige': laige,
    'pixi-container': pixiContainer,
    'pixi-particles': pixiParticles,
    'pixi-particles-counted': pixiParticlesCounted,
};

const canvas = Object.assign(document.querySelector('canvas'), canvasSize);
let crowd;
let subject;

export async function start(name, sprites) {
    crowd = new Crowd(sprites);
    subject = await subjects[name](canvas, crowd);
    return subject.note;
}

const pause = () => new Promise((resume) => setTimeout(resume, 10));

async function gpuIsIdle() {
    const gl = canvas.getContext('webgl2');
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await pause();
    gl.deleteSync(fence);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`WebGL reports error ${error}`);
}

/** Each frame is a task of its own, which leaves `mark` in the trace. The crowd moves, and the GPU ends, between them. */
export async function drawFrames(count, mark) {
    for (let frame = 0; frame < count; ++frame) {
        crowd.step();
        subject.prepare?.();
        await new Promise(requestAnimationFrame);
        console.timeStamp(mark);
        subject.draw();
        await pause();
        await gpuIsIdle();
    }
}

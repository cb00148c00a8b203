// Draws lines on a second canvas, which lies over the picture.
import { canvas } from '../page/canvas.js';

export const outlines = document.getElementById('outlines');

/** `lines` has the x and y of each line's two ends. */
export function drawOutlines(lines) {
    for (const side of ['width', 'height']) {
        // Setting a side also clears it.
        outlines[side] = canvas[side];
        outlines.style[side] = canvas.style[side];
    }
    const pen = outlines.getContext('2d');
    pen.strokeStyle = '#ff40ff';
    pen.lineWidth = devicePixelRatio;
    for (let index = 0; index < lines.length; index += 4) {
        pen.moveTo(lines[index], lines[index + 1]);
        pen.lineTo(lines[index + 2], lines[index + 3]);
    }
    pen.stroke();
}

// The sheet that all subjects draw from, and laige's scene for it.
import {PNG} from 'pngjs';

import {background, sheet} from './crowd.mjs';

const coats = [[220, 60, 60], [240, 150, 40], [230, 220, 70], [80, 190, 80], [60, 190, 200], [70, 110, 230],
    [170, 90, 220], [235, 235, 235]];

/** The colour of a figure whose arms and legs swing, or null beside it. */
function colourAt(kind, frame, x, y) {
    const fromMiddle = Math.abs(x - 3.5);
    if (y < 3) return fromMiddle < 2 ? [240, 200, 160] : null;
    if (y < 8 && fromMiddle < 3) return coats[kind];
    if (y < 8) return y === 3 + (x < 4 ? frame : 3 - frame) ? [240, 200, 160] : null;
    return fromMiddle === 0.5 + frame ? [20, 20, 30] : null;
}

export function sheetPng() {
    const picture = new PNG({width: sheet.frames * sheet.width, height: sheet.kinds * sheet.height});
    for (let y = 0; y < picture.height; ++y) {
        for (let x = 0; x < picture.width; ++x) {
            const colour =
                colourAt(Math.floor(y / sheet.height), Math.floor(x / sheet.width), x % sheet.width, y % sheet.height);
            if (colour) picture.data.set([...colour, 255], 4 * (y * picture.width + x));
        }
    }
    return PNG.sync.write(picture);
}

/** JSON, which is YAML too. */
export function sceneText(image) {
    const walker = (kind) => ({
        image,
        rect: [0, kind * sheet.height, sheet.frames * sheet.width, sheet.height],
        grid: [sheet.width, sheet.height],
        pivot: [sheet.pivotX, sheet.pivotY],
        ticks: sheet.ticksPerFrame,
    });
    const sprites = Object.fromEntries(Array.from({length: sheet.kinds}, (_, kind) => [`walker${kind}`, walker(kind)]));
    return JSON.stringify({background, sprites}, null, 2);
}
